package build

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"io"
	"os"
)

// writeDigests lists each WebAssembly file's hashes, in the form of Subresource Integrity.
// A frame checks by them what an embedding page hands it; see public/js/guest-wasm.js.
// There are two, since some hosts have the browser unpack the file.
func (b *Builder) writeDigests() error {
	digests := map[string]string{}
	for _, name := range []string{"main.wasm.gz", "worker.wasm.gz"} {
		packed, err := os.ReadFile(b.built(name))
		if err != nil {
			return err
		}
		unzipper, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return err
		}
		unpacked, err := io.ReadAll(unzipper)
		if err != nil {
			return err
		}
		digests[name] = integrity(packed) + " " + integrity(unpacked)
	}
	content, err := json.Marshal(digests)
	if err != nil {
		return err
	}
	return writeFile(b.built("digests.json"), content)
}

func integrity(content []byte) string {
	sum := sha256.Sum256(content)
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
