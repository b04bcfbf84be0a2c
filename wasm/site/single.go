// Package site makes the self-contained HTML file from the page packed into the binary.
package site

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"

	"mlsgd/core/scene"
	"mlsgd/render/export"
)

// slot opens the element of the packed page that holds the scene and its picture.
// public/js/offline.js fills the same element in the browser.
const slot = `<script type="application/json" id="packed-scene">`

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
	head, tail, found := bytes.Cut(packed, []byte(slot))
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
	content, err := json.Marshal(map[string]string{
		"poster": "data:image/png;base64," + base64.StdEncoding.EncodeToString(picture),
		"scene":  string(sceneJSON),
	})
	if err != nil {
		return err
	}
	for _, part := range [][]byte{head, []byte(slot), content, tail} {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// Poster draws a scene.
func Poster(ctx context.Context, s scene.Scene, options export.Options) ([]byte, error) {
	plan, err := scene.Compile(s)
	if err != nil {
		return nil, err
	}
	var picture bytes.Buffer
	err = export.Write(ctx, &picture, plan, options, nil)
	return picture.Bytes(), err
}
