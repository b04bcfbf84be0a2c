package scene

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
)

// This file has the edits by which a course is written. The course is the value of the key lessons.

// courseKeys belong to a course and its author, and not to what one lesson shows.
var courseKeys = []string{"lessons", "coursename", "course", "author"}

// OwnLessons returns the lessons of the scene's own course, or nil if it has the built-in ones.
func (p *Plan) OwnLessons() []Lesson {
	if p.Scene.keys["lessons"] == "" {
		return nil
	}
	return slices.Clone(p.lessons)
}

// Shown returns the scene as a lesson would hold it: apart from the course, and from who is looking at it.
func (s Scene) Shown() Scene { return s.withoutLessons().set("theme", "").set("threads", "") }

// WithLessons returns the scene with another course. The lesson that is open keeps its place if open is below 0.
func (p *Plan) WithLessons(lessons []Lesson, open int) Scene {
	if len(lessons) == 0 {
		return p.Scene.withoutLessons().set("author", p.Scene.keys["author"]).set("coursename", p.Scene.keys["coursename"])
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(lessons); err != nil {
		panic(err) // every lesson has an encoding
	}
	s := p.Scene.set("course", "").set("lessons", string(bytes.TrimSpace(text.Bytes())))
	if open >= 0 {
		return s.set("lesson", strconv.Itoa(open+1))
	}
	return s
}

// CourseStart returns the scene's own course as students are to get it: at its start, with none of the edits.
func (s Scene) CourseStart() Scene {
	return s.opened("lesson", "1").set("lesson", "").set("author", "").set("threads", "")
}

// InCourse returns the scene with the lessons of a course file, in place of the name of that file.
func (s Scene) InCourse(file Scene) Scene {
	s = s.set("course", "").set("lessons", file.keys["lessons"]).set("coursename", file.keys["coursename"])
	if s.keys["theme"] == "" {
		return s.set("theme", file.keys["theme"])
	}
	return s
}

// NamingCourse is the reverse of InCourse, for a short link. A scene with another course stays as it is.
func (s Scene) NamingCourse(name string, file Scene) Scene {
	if name == "" || s.keys["lessons"] != file.keys["lessons"] || s.keys["coursename"] != file.keys["coursename"] {
		return s
	}
	return s.WithoutCourse().set("course", name)
}

// WithoutCourse leaves out the lessons but not the number of the open one: all that marking needs of an answer.
func (s Scene) WithoutCourse() Scene { return s.set("lessons", "").set("coursename", "") }
