package build

import (
	"fmt"
	"slices"
)

// embedOrder has each module of embed.js after those that it imports.
var embedOrder = []string{"site.js", "heights.js", "figure.js", "frames.js", "element.js"}

// embedScript joins the modules in one function, since a host page loads embed.js as a classic script,
// and may do so twice.
func embedScript(modules fileSet) ([]byte, error) {
	var body []byte
	for _, name := range embedOrder {
		text := importLine.ReplaceAll(modules["embed/"+name], nil)
		body = slices.Concat(body, exportWord.ReplaceAll(text, []byte("$1")), []byte("\n"))
	}
	if len(modules) != len(embedOrder) || otherForm.Match(body) {
		return nil, fmt.Errorf("embed.js is made of %v, with plain imports and exports only", embedOrder)
	}
	return fmt.Appendf(nil, "(() => {\nif (customElements.get(\"mlsgd-figure\")) return;\n\n%s})();\n", body), nil
}
