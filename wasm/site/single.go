// Package site makes the self-contained HTML file from the page packed into the binary.
package site

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"mlsgd/core/scene"
	"mlsgd/render/export"
)

// These open the elements of the packed page that take the picture and the scene. The picture is
// plain HTML, to show where no script runs. public/js/offline.js fills the same two in the browser.
const (
	posterSlot = `<img id="poster"`
	sceneSlot  = `<script type="application/json" id="packed-scene">`
)

// WidePoster is the picture that a wide page shows while it loads.
var WidePoster = export.Options{Format: "png", Width: 1280, Height: 700, Scale: 1}

// packed is empty in the source tree. Package build lays the packed page over it
// while it compiles, so a binary never carries a page older than itself.
//
//go:embed offline.html
var packed []byte

// SingleFile writes one HTML file that runs the scene, given as a scene file, with no network.
func SingleFile(ctx context.Context, w io.Writer, sceneJSON []byte) error {
	if len(packed) == 0 {
		return errors.New("this program was built without the web page; build it with ./build.sh to write HTML files")
	}
	head, rest, _ := bytes.Cut(packed, []byte(posterSlot))
	middle, tail, found := bytes.Cut(rest, []byte(sceneSlot))
	if !found {
		return errors.New("the packed page has no place for a scene")
	}
	s, err := scene.FromJSON(sceneJSON)
	if err != nil {
		return err
	}
	picture, err := Poster(ctx, s, WidePoster)
	if err != nil {
		return err
	}
	// Marshal escapes "<", so no text in the scene can close the element.
	content, err := json.Marshal(string(sceneJSON))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, `%s%s src="data:image/png;base64,%s"%s%s%s%s`,
		head, posterSlot, base64.StdEncoding.EncodeToString(picture), middle, sceneSlot, content, tail)
	return err
}

// Poster draws a scene.
func Poster(ctx context.Context, s scene.Scene, options export.Options) ([]byte, error) {
	plan, err := scene.Compile(s.AsPoster())
	if err != nil {
		return nil, err
	}
	var picture bytes.Buffer
	err = export.Write(ctx, &picture, plan, options, nil)
	return picture.Bytes(), err
}
