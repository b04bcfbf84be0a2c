package scene

import "strconv"

// CheckLessons returns the first mistake in the scenes of the plan's sequence of lessons.
func (p *Plan) CheckLessons() error {
	for i, lesson := range p.lessons {
		if _, err := Compile(lesson.Scene); err != nil {
			return refuse("lessons", "lesson %d: %v", i+1, err)
		}
	}
	return nil
}

// Run returns the run that the lesson speaks of, from 0: the one in focus as it opens.
func (l Lesson) Run() int {
	flat := l.Scene.spelledOut()
	if focus, err := strconv.Atoi(flat.keys["focus"]); err == nil {
		return max(focus, 1) - 1
	}
	return flat.runCount() - 1
}

// withoutLessons returns what the scene shows, apart from its lesson and its course.
func (s Scene) withoutLessons() Scene {
	if s.keys["lesson"]+s.keys["lessons"] == "" {
		return s
	}
	if s.keys["preset"] == "" {
		s = s.spelledOut()
	}
	if s.keys["preset"] == noPreset && s.place() != "" {
		s = s.set("preset", "")
	}
	return s.set("lesson", "").set("lessons", "")
}
