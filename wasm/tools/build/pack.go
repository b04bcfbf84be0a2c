package build

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

var (
	stylesheetTag = regexp.MustCompile(`<link rel="stylesheet" href="([^"]+)">`)
	scriptTag     = regexp.MustCompile(`<script (?:defer )?src="([^"]+)"></script>`)
	moduleTag     = regexp.MustCompile(`<script type="module" src="([^"]+)"[^>]*></script>`)
)

// pack folds the page, its code and its assets into one file, for site.SingleFile to put a scene in.
// Every script is inline, since learning platforms allow neither data: nor blob: scripts.
func pack(source string, page []byte, code, assets fileSet) ([]byte, error) {
	var failures error
	inline := func(tag *regexp.Regexp, format string, content func(name string) ([]byte, error)) {
		page = tag.ReplaceAllFunc(page, func(found []byte) []byte {
			text, err := content(string(tag.FindSubmatch(found)[1]))
			failures = errors.Join(failures, err)
			return fmt.Appendf(nil, format, text)
		})
	}
	asWritten := func(name string) ([]byte, error) {
		if code[name] == nil {
			return nil, fmt.Errorf("the page names %s, which is not there", name)
		}
		return code[name], nil
	}
	inline(stylesheetTag, "<style>\n%s</style>", asWritten)
	inline(scriptTag, "<script>\n%s</script>", asWritten)
	inline(moduleTag, "<script type=\"module\">\n%s</script>", func(name string) ([]byte, error) {
		return joinModules(source, name)
	})

	end := bytes.LastIndex(page, []byte("</body>"))
	if end < 0 {
		return nil, errors.New("the page has no </body>")
	}
	packed := slices.Clone(page[:end])
	for _, name := range slices.Sorted(maps.Keys(assets)) {
		packed = fmt.Appendf(packed, "<script type=\"application/octet-stream\" id=\"packed-%s\">%s</script>\n",
			name, base64.StdEncoding.EncodeToString(assets[name]))
	}
	return append(packed, page[end:]...), failures
}

// joinModules returns a module with all that it imports, as inline modules cannot import each other.
func joinModules(dir, entry string) ([]byte, error) {
	result := esbuild.Build(esbuild.BuildOptions{
		AbsWorkingDir: dir, EntryPoints: []string{"./" + entry}, Bundle: true, Format: esbuild.FormatESModule,
	})
	if len(result.Errors) > 0 {
		messages := esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{Kind: esbuild.ErrorMessage})
		return nil, errors.New(messages[0])
	}
	return result.OutputFiles[0].Contents, nil
}
