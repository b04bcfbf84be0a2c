package build

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
)

var (
	stylesheetTag = regexp.MustCompile(`<link rel="stylesheet" href="([^"]+)">`)
	scriptTag     = regexp.MustCompile(`<script (?:defer )?src="([^"]+)"></script>`)
	moduleTag     = regexp.MustCompile(`<script type="module" src="([^"]+)"[^>]*></script>`)
)

// pack folds the page, its code and its assets into one file, for site.SingleFile to put a scene in.
// Every script is inline, since learning platforms allow neither data: nor blob: scripts.
func pack(page []byte, code, assets fileSet) ([]byte, error) {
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
	inline(moduleTag, "%s", func(name string) ([]byte, error) { return inlineModules(code, name) })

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
