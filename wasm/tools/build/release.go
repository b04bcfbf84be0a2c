package build

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// sourceFolders lie in public/ and are no part of the built site.
var sourceFolders = []string{"js", "css", "templates"}

var releaseTargets = []Target{
	{"linux", "amd64"}, {"linux", "arm64"}, {"windows", "amd64"}, {"windows", "arm64"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
}

func (t Target) zipName() string { return fmt.Sprintf("mlsgd-%s-%s.zip", t.OS, t.Arch) }

// Release writes into dir the built site as a zip, and one zip for each desktop platform
// with the program and the licences.
func (b *Builder) Release(ctx context.Context, dir string) error {
	if err := writeZip(filepath.Join(dir, "mlsgd-site.zip"), b.Public, sourceFolders...); err != nil {
		return err
	}
	for _, target := range releaseTargets {
		if err := b.releaseProgram(ctx, target, dir); err != nil {
			return err
		}
	}
	return nil
}

func (b *Builder) releaseProgram(ctx context.Context, target Target, dir string) error {
	notices, err := os.ReadFile(b.built(noticesName))
	if err != nil {
		return err
	}
	return inScratch(func(folder string) error {
		if err := writeFile(filepath.Join(folder, noticesName), notices); err != nil {
			return err
		}
		if err := b.Binary(ctx, target, filepath.Join(folder, target.Executable())); err != nil {
			return err
		}
		return writeZip(filepath.Join(dir, target.zipName()), folder)
	})
}

// writeZip archives a folder's files, with their modes, but for hidden ones and the subfolders named.
func writeZip(path, folder string, without ...string) error {
	files := os.DirFS(folder)
	var archive bytes.Buffer
	zipper := zip.NewWriter(&archive)
	err := walkFiles(files, ".", func(name string) error {
		if top, _, _ := strings.Cut(name, "/"); slices.Contains(without, top) {
			return nil
		}
		info, err := fs.Stat(files, name)
		if err != nil {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: info.ModTime()}
		header.SetMode(info.Mode())
		entry, err := zipper.CreateHeader(header)
		if err != nil {
			return err
		}
		_, err = entry.Write(content)
		return err
	})
	if err := errors.Join(err, zipper.Close()); err != nil {
		return err
	}
	return writeFile(path, archive.Bytes())
}
