package panel

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mlsgd/render"
	"mlsgd/wasm/app/panel/ui"
)

// mostEntries bounds the list of a huge folder; any name can still be typed.
const mostEntries = 500

// chooser is the dialog that picks a file to open, or a place to save one.
type chooser struct {
	*Panel
	saving     bool
	extensions []string // of the files listed; a saved one gets the first
	name       string
	chosen     func(path string)

	entries   []entry
	list      ui.Scroll
	problem   error
	replacing string // the file that the user has been asked about
}

type entry struct {
	name   string
	folder bool
}

func (p *Panel) choose(title string, c *chooser) {
	c.Panel = p
	c.enter(p.folder)
	p.ui.Open(ui.Popup{Title: title, Width: 540, First: "name", Content: c.content})
}

// enter lists a folder: its folders, then the files of interest.
func (c *chooser) enter(folder string) {
	var listed []os.DirEntry
	if folder, c.problem = filepath.Abs(folder); c.problem == nil {
		listed, c.problem = os.ReadDir(folder)
	}
	if c.problem != nil {
		return
	}
	var folders, files []entry
	if filepath.Dir(folder) != folder {
		folders = append(folders, entry{"..", true})
	}
	for _, e := range listed {
		switch name := e.Name(); {
		case strings.HasPrefix(name, "."):
		case e.IsDir() || e.Type()&fs.ModeSymlink != 0 && isFolder(filepath.Join(folder, name)):
			folders = append(folders, entry{name, true})
		case slices.Contains(c.extensions, strings.ToLower(filepath.Ext(name))):
			files = append(files, entry{name, false})
		}
	}
	c.folder, c.entries, c.list, c.replacing = folder, append(folders, files...), ui.Scroll{}, ""
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// path is what the typed name means.
func (c *chooser) path() string {
	name := strings.Trim(strings.TrimSpace(c.name), `"`)
	if home, err := os.UserHomeDir(); err == nil && (name == "~" || strings.HasPrefix(name, "~/")) {
		name = home + name[1:]
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(c.folder, name)
	}
	if c.saving && !isFolder(name) && !strings.EqualFold(filepath.Ext(name), c.extensions[0]) {
		name += c.extensions[0]
	}
	return name
}

// accept acts on the typed name. It replaces a file only if told to, which
// Enter never does.
func (c *chooser) accept(replace bool) {
	path := c.path()
	info, err := os.Stat(path)
	c.problem, c.replacing = nil, ""
	switch {
	case err == nil && info.IsDir():
		c.name = ""
		c.enter(path)
	case err == nil && !info.Mode().IsRegular():
		c.problem = fmt.Errorf("%s is not an ordinary file", path)
	case err == nil && c.saving && !replace:
		c.replacing = path
	case errors.Is(err, fs.ErrNotExist) && !isFolder(filepath.Dir(path)):
		c.problem = fmt.Errorf("there is no folder %s", filepath.Dir(path))
	case errors.Is(err, fs.ErrNotExist) && !c.saving:
		c.problem = fmt.Errorf("there is no file %s", path)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		c.problem = err
	default:
		c.folder = filepath.Dir(path)
		c.ui.Close()
		c.chosen(path)
	}
}

func (c *chooser) content(column *ui.Column) {
	u := &c.ui
	u.Paragraph(column, c.folder, u.Quiet())
	column.Y += 6
	box := column.Take(max(3*ui.Row, min(9*ui.Row, u.Window.H-300)))
	column.Y += 12
	row := column.Take(ui.Row)

	b := ui.Button{ID: "accept", Label: "Open", Look: ui.Primary, Click: func() { c.accept(false) }}
	if c.saving {
		b.Label = "Save"
	}
	name := textField("name", &c.name, "A name, or a whole path")
	name.Enter = func() { c.accept(false) }
	button := ui.CutRight(&row, 84)
	ui.CutRight(&row, 8)
	u.Field(row, name)
	u.Button(button, b)
	c.warning(column)
	c.files(box)
}

// warning puts Replace apart from Save, where a double click cannot reach it.
func (c *chooser) warning(column *ui.Column) {
	u, t := &c.ui, c.ui.Quiet()
	t.Color = u.Theme.Warn
	if c.problem != nil {
		column.Y += 8
		u.Paragraph(column, c.problem.Error(), t)
	} else if c.replacing != "" && c.replacing == c.path() {
		column.Y += 8
		row := column.Take(ui.Row)
		u.Button(ui.CutRight(&row, 84), ui.Button{ID: "replace", Label: "Replace", Look: ui.Outline,
			Click: func() { c.accept(true) }})
		u.Label(row, "A file of this name is already there.", t)
	}
}

func (c *chooser) files(box render.Rect) {
	u := &c.ui
	u.Plate(box, u.Theme.Paper, u.Theme.Grid)
	u.Scroll(box.Inset(1), 5, &c.list, func(column *ui.Column) {
		for _, e := range c.entries[:min(len(c.entries), mostEntries)] {
			b := ui.Button{ID: "file " + e.name, Label: e.name, Icon: ui.File, Look: ui.Item,
				On: e.name == c.name, Click: func() {
					c.name = e.name
					c.accept(false)
				}}
			if e.folder {
				b.Icon, b.Click = ui.Folder, func() { c.enter(filepath.Join(c.folder, e.name)) }
			}
			u.Button(column.Take(ui.Row-2), b)
		}
		if more := len(c.entries) - mostEntries; more > 0 {
			u.Label(column.Take(ui.Row), fmt.Sprintf("   and %d more: type the name", more), u.Quiet())
		}
	})
}
