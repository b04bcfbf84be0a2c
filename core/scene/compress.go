package scene

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"io"
	"slices"
	"strings"

	"mlsgd/core/recent"
)

// compressedSuffix marks a key whose value is deflated and then written in base64url, as in lessons.z=…
const compressedSuffix = ".z"

// compressible are the keys whose values can be long, and are not for reading in an address.
var compressible = []string{"lessons", "data"}

// compressed spares the work at every edit, when the link is written again.
var compressed = recent.Cache[string, string]{Size: 4}

func compress(text string) string {
	short, _ := compressed.Get(text, func() (string, error) {
		// The best level saves little, and on a table of zeros and ones it would stall the page.
		// Nothing here can fail: the level is valid, and a Buffer takes all that it is given.
		var deflated bytes.Buffer
		writer, _ := flate.NewWriter(&deflated, flate.DefaultCompression)
		_, _ = io.WriteString(writer, text)
		_ = writer.Close()
		return base64.RawURLEncoding.EncodeToString(deflated.Bytes()), nil
	})
	return short
}

// plainKey returns a key without the mark of compression.
func plainKey(key string) string {
	if name := strings.TrimSuffix(key, compressedSuffix); slices.Contains(compressible, name) {
		return name
	}
	return key
}

// packed returns a key and its value as a link holds them: compressed where that helps, and otherwise escaped.
func packed(key, text string) string {
	const worthwhile = 400 // characters; a shorter value stays readable
	escaped := escape(text)
	if len(escaped) > worthwhile && len(text) <= MaxInflated && slices.Contains(compressible, key) {
		if short := compress(text); len(short) < len(escaped) {
			return key + compressedSuffix + "=" + short
		}
	}
	return key + "=" + escaped
}

// unpacked returns a key and its value without their compression, if they have any.
func unpacked(key, text string) (string, string, error) {
	name := plainKey(key)
	if name == key {
		return key, text, nil
	}
	plain, err := decompress(name, text)
	return name, plain, err
}

func decompress(key, text string) (string, error) {
	deflated := base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(text))
	plain, err := io.ReadAll(io.LimitReader(flate.NewReader(deflated), MaxInflated+1))
	if len(plain) > MaxInflated {
		return "", refuse(key, "%s: in a link it may unpack to at most %s bytes", key, Count(MaxInflated))
	}
	if err != nil {
		return "", refuse(key, "%s: the link is cut short or damaged", key)
	}
	return string(plain), nil
}
