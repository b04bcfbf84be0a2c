// Package mark judges students' links by a lecturer's course.
package mark

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"mlsgd/core/dataset"
	"mlsgd/core/recent"
	"mlsgd/core/scene"
	"mlsgd/core/scene/verdict"
)

// MaxLink bounds the bytes of one answer.
const MaxLink = 1 << 20

// Mark is the verdict on one link.
type Mark struct {
	Link   string
	Lesson string // its name in the course, or else its number; empty if the link names none
	verdict.Verdict
}

// Marker holds a course's homework.
type Marker struct {
	course   *scene.Plan
	homework []*scene.Homework // by lesson; nil where there is no goal
	// verdicts lets the many students who found the same answer share one run.
	verdicts recent.Cache[answerKey, verdict.Verdict]
}

type answerKey struct {
	lesson int
	runs   string
}

// New checks a course, which must have a goal.
func New(course scene.Scene) (*Marker, error) {
	plan, err := scene.Compile(course)
	if err != nil {
		return nil, err
	}
	if err := plan.CheckLessons(); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(plan.Lessons(), func(l scene.Lesson) bool { return l.Goal != "" }) {
		return nil, errors.New("no lesson of the course has a goal")
	}
	m := &Marker{course: plan, homework: make([]*scene.Homework, len(plan.Lessons()))}
	m.verdicts.Size = 1000
	for i, lesson := range plan.Lessons() {
		if lesson.Goal == "" {
			continue
		}
		if m.homework[i], err = plan.Homework(i); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// All marks links on every core, and returns the marks in their order. Only the context can stop it.
// It calls progress, which may be nil, one call at a time.
func (m *Marker) All(ctx context.Context, links []string, progress func(done, total int)) ([]Mark, error) {
	var mutex sync.Mutex
	done := 0
	marks := make([]Mark, len(links))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, link := range links {
		group.Go(func() error {
			marks[i] = m.mark(ctx, link)
			mutex.Lock()
			defer mutex.Unlock()
			done++
			if progress != nil {
				progress(done, len(links))
			}
			return ctx.Err()
		})
	}
	return marks, group.Wait()
}

func (m *Marker) mark(ctx context.Context, link string) (result Mark) {
	result.Link = link
	defer func() {
		if cause := recover(); cause != nil {
			result.Verdict = verdict.Refusal(fmt.Errorf("internal error: %v", cause))
		}
	}()
	answer, index, err := m.read(link)
	if err == nil {
		result.Lesson = cmp.Or(m.course.Lessons()[index].Name, strconv.Itoa(index+1))
		result.Verdict, err = m.judge(ctx, answer, index)
	}
	if err != nil {
		result.Verdict = verdict.Refusal(err)
	}
	return result
}

// read returns what a link shows, and the lesson of the lecturer's that it answers. A course within the link is
// only a part of what it shows: where its scene differs from the lecturer's, the student has changed a setting.
func (m *Marker) read(link string) (answer scene.Scene, index int, err error) {
	if len(link) > MaxLink {
		return answer, 0, fmt.Errorf("a link has at most %s bytes", scene.Count(MaxLink))
	}
	if answer, err = scene.FromQuery(link); err != nil {
		return answer, 0, fmt.Errorf("broken link: %w", err)
	}
	if answer.Get("lesson")+answer.Get("lessons")+answer.Get("course") == "" {
		return answer, 0, errors.New("the link names no lesson")
	}
	if answer.Get("lessons") == "" {
		answer = answer.InCourse(m.course.Scene)
	}
	open, err := answer.OpenLesson()
	switch {
	case err != nil:
		return answer, 0, fmt.Errorf("broken link: %w", err)
	case open == nil:
		return answer, 0, errors.New("the link names no lesson")
	}
	// A name outlives a change of the lessons' order.
	lessons := m.course.Lessons()
	named := slices.IndexFunc(lessons, func(l scene.Lesson) bool { return l.Name != "" && l.Name == open.Name })
	switch {
	case named >= 0 && (open.Index >= len(lessons) || lessons[open.Index].Name != open.Name):
		return answer, named, nil
	case open.Index >= len(lessons):
		return answer, 0, fmt.Errorf("the course has no lesson %d", open.Index+1)
	}
	return answer, open.Index, nil
}

func (m *Marker) judge(ctx context.Context, answer scene.Scene, index int) (verdict.Verdict, error) {
	homework := m.homework[index]
	if homework == nil {
		return verdict.Verdict{}, errors.New("this lesson has no goal")
	}
	plan, err := homework.Admit(answer)
	if err != nil {
		return verdict.Verdict{}, err
	}
	return m.verdicts.Get(answerKey{index, plan.RunKey}, func() (verdict.Verdict, error) {
		return homework.Judge(plan, func(p *scene.Plan) (*scene.Report, error) { return p.Run(ctx) })
	})
}

// address finds a link among other text: in quotes, in a cell between semicolons, or else up to a space.
var address = regexp.MustCompile(`"(?:https?|file)://[^"]*|;(?:https?|file)://[^;\s]*|(?:https?|file)://[^\s<>"]*`)

// Links returns the link on each line of a file. A line with no address is taken whole, so that it gets a row too.
func Links(file string) (links []string) {
	lines := strings.FieldsFuncSeq(dataset.Decode(file), func(r rune) bool { return r == '\n' || r == '\r' })
	for line := range lines {
		link := strings.Trim(cmp.Or(address.FindString(line), line), "\"<> \t\u00a0,;")
		if link != "" {
			links = append(links, link)
		}
	}
	return links
}

// WriteCSV writes one row for each mark. A measure is empty where nothing was run.
func WriteCSV(w io.Writer, marks []Mark) error {
	rows := [][]string{append([]string{"link", "lesson", "met", "reason"}, verdict.Names...)}
	for _, m := range marks {
		row := []string{dataset.Inert(m.Link), dataset.Inert(m.Lesson), strconv.FormatBool(m.Met), dataset.Inert(m.Reason)}
		cells := make([]string, len(verdict.Names))
		if m.Measures != nil {
			for i, value := range m.Measures.Values() {
				if !math.IsNaN(value) {
					cells[i] = scene.Format(value)
				}
			}
		}
		rows = append(rows, append(row, cells...))
	}
	return csv.NewWriter(w).WriteAll(rows)
}
