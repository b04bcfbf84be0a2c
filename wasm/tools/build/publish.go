package build

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// fileSet is the contents of files, by their names.
type fileSet map[string][]byte

// folder is where a set is published. It is named by a hash of the set, so that a cache
// may keep its files for ever and can never mix them with those of another release.
func (files fileSet) folder() string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		hash.Write(fmt.Appendf(nil, "%s %x\n", name, sha256.Sum256(files[name])))
	}
	return fmt.Sprintf("build/%x/", hash.Sum(nil)[:6])
}

// include adds a set under its hashed folder, which it returns.
func (files fileSet) include(set fileSet) string {
	folder := set.folder()
	for name, content := range set {
		files[folder+name] = content
	}
	return folder
}

// manifest tells the page what the build has made. It lies in index.html.
type manifest struct {
	Files    map[string]asset `json:"files"`
	Posters  posterIndex      `json:"posters"`
	Switches []string         `json:"switches"` // the settings that an attribute turns on by its name alone
}

// asset is a file that the page fetches when it needs it.
type asset struct {
	URL string `json:"url"`
	// Integrity lets a frame check a program that an embedding page hands it.
	Integrity string `json:"integrity,omitempty"`
}

// integrityOf returns a program's hashes in the form of Subresource Integrity, or "" for
// another file. There are two, since some hosts have the browser unpack the file.
func integrityOf(name string, packed []byte) (string, error) {
	if !strings.HasSuffix(name, ".wasm.gz") {
		return "", nil
	}
	unzipper, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return "", err
	}
	unpacked, err := io.ReadAll(unzipper)
	digest := func(content []byte) string {
		sum := sha256.Sum256(content)
		return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
	}
	return digest(packed) + " " + digest(unpacked), err
}

// publish writes a site into a folder, and removes what earlier builds left under build/.
func publish(site fileSet, dir string) error {
	current := map[string]bool{}
	// In this order, index.html comes after the files that it names.
	for _, name := range slices.Sorted(maps.Keys(site)) {
		if err := writeFile(filepath.Join(dir, name), site[name]); err != nil {
			return err
		}
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			current[folder] = true
		}
	}
	entries, err := os.ReadDir(filepath.Join(dir, "build"))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if name := "build/" + entry.Name(); !current[name] {
			if err := os.RemoveAll(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	return nil
}
