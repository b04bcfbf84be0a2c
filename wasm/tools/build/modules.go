package build

import (
	"fmt"
	"path"
	"regexp"
	"strings"
)

var (
	importLine = regexp.MustCompile(`(?m)^import (?:(\{[^}]*\}) from |\* as (\w+) from )?"\./([\w.-]+)";$`)
	exportWord = regexp.MustCompile(`(?m)^export ((?:async function|function|const|class) (\w+))`)
	otherForm  = regexp.MustCompile(`(?m)^(?:import|export)\b.*`)
)

// inlineModules gives a script element for a module and for each that it imports, those first.
// Inline modules cannot import each other, so their exports pass through one object.
func inlineModules(code fileSet, entry string) ([]byte, error) {
	m := moduleWriter{code: code, written: map[string]bool{}, page: []byte("<script>const mlsgdModules = {};</script>\n")}
	err := m.add(entry)
	return m.page, err
}

type moduleWriter struct {
	code    fileSet
	written map[string]bool // false while a module's imports are being added
	page    []byte
}

func (m *moduleWriter) add(name string) error {
	written, begun := m.written[name]
	switch {
	case written:
		return nil
	case begun:
		return fmt.Errorf("%s imports itself, through other modules", name)
	case m.code[name] == nil:
		return fmt.Errorf("there is no module %s", name)
	}
	m.written[name] = false
	text := strings.ReplaceAll(string(m.code[name]), "</script", `<\/script`) // or it would end the element
	for _, found := range importLine.FindAllStringSubmatch(text, -1) {
		imported, binding := path.Join(path.Dir(name), found[3]), ""
		if err := m.add(imported); err != nil {
			return err
		}
		if names := strings.ReplaceAll(found[1], " as ", ": ") + found[2]; names != "" {
			binding = fmt.Sprintf("const %s = mlsgdModules[%q];", names, imported)
		}
		text = strings.Replace(text, found[0], binding, 1)
	}
	var exports []string
	for _, found := range exportWord.FindAllStringSubmatch(text, -1) {
		exports = append(exports, found[2])
	}
	text = exportWord.ReplaceAllString(text, "$1")
	if line := otherForm.FindString(text); line != "" {
		return fmt.Errorf("%s: the offline file cannot hold %q", name, line)
	}
	m.written[name] = true
	m.page = fmt.Appendf(m.page, "<script type=\"module\">\n%smlsgdModules[%q] = { %s };\n</script>\n",
		text, name, strings.Join(exports, ", "))
	return nil
}
