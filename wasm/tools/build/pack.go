package build

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
)

var (
	stylesheetTag = regexp.MustCompile(`<link rel="stylesheet" href="([^"]+)">`)
	scriptTag     = regexp.MustCompile(`<script (?:defer )?src="([^"]+)"></script>`)
	moduleTag     = regexp.MustCompile(`<script type="module" src="js/([^"]+)"[^>]*></script>`)
	// A module in a data: URL has no folder, so its imports go through an import map.
	siblingImport = regexp.MustCompile(`(from |import |import\()"\./`)
)

// packedAssets are the files that public/js/assets.js looks for in the page before it fetches.
var packedAssets = []string{"main.wasm.gz", "worker.wasm.gz", "worker.js", noticesName}

// pack folds index.html and all that it loads into one page for site.SingleFile to put a scene in.
func (b *Builder) pack() ([]byte, error) {
	files := os.DirFS(b.Public)
	var failures error
	read := func(name string) string {
		content, err := fs.ReadFile(files, name)
		failures = errors.Join(failures, err)
		return string(content)
	}
	inline := func(page string, tag *regexp.Regexp, replacement func(name string) string) string {
		return tag.ReplaceAllStringFunc(page, func(found string) string {
			return replacement(tag.FindStringSubmatch(found)[1])
		})
	}

	scripts, err := fs.Glob(files, "js/*.js")
	if err != nil {
		return nil, err
	}
	imports := map[string]string{}
	for _, name := range scripts {
		source := siblingImport.ReplaceAllString(read(name), `$1"mlsgd/`)
		imports["mlsgd/"+path.Base(name)] = "data:text/javascript;base64," + encode(source)
	}
	importMap, err := json.Marshal(map[string]any{"imports": imports})
	if err != nil {
		return nil, err
	}
	var assets strings.Builder
	for _, name := range packedAssets {
		fmt.Fprintf(&assets, "<script type=\"application/octet-stream\" id=\"packed-%s\">%s</script>\n", name, encode(read("build/"+name)))
	}

	page := inline(read("index.html"), stylesheetTag, func(name string) string {
		return "<style>\n" + read(name) + "</style>"
	})
	page = inline(page, scriptTag, func(name string) string {
		return "<script>\n" + read(name) + "</script>"
	})
	page = inline(page, moduleTag, func(name string) string {
		return fmt.Sprintf("<script type=\"importmap\">%s</script>\n<script type=\"module\">import \"mlsgd/%s\";</script>", importMap, name)
	})
	return []byte(strings.Replace(page, "</body>", assets.String()+"</body>", 1)), failures
}

func encode(content string) string {
	return base64.StdEncoding.EncodeToString([]byte(content))
}
