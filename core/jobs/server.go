package jobs

import (
	"errors"
	"fmt"
	"io"
	"reflect"

	"mlsgd/core/scene"
)

// Export is the job of making a file. Its result is the file's bytes. Only a
// Server can do it, so that the page need not Advance the image encoders.
type Export struct {
	Options string // for the Server's Exporter
}

// Do implements Job.
func (Export) Do(*scene.Plan) (any, error) { return nil, errors.New("an export needs a Web Worker") }

func init() { Register(Export{}, []byte(nil)) }

// Exporter does an Export, and calls progress as it goes.
type Exporter func(plan *scene.Plan, options string, progress func(share float64)) ([]byte, error)

// Server is the far end of a Remote. All it remembers is the last scene.
type Server struct {
	wire     wire
	exporter Exporter
	data     string
	plan     *scene.Plan
	planErr  error
}

// NewServer returns a server that sends its messages with post.
func NewServer(post Post, exporter Exporter) *Server {
	return &Server{wire: wire{post: post}, exporter: exporter}
}

// Serve does the job in a message and replies. After an error the server is of
// no more use; the failure of a job is not one.
func (s *Server) Serve(message io.Reader) error {
	var o order
	if err := s.wire.receive(message, &o); err != nil {
		return err
	}
	answer := reply{ID: o.ID, Done: true}
	result, err := s.do(o)
	if err == nil {
		// Gob has no way to say "a nil pointer", and Ask makes one of no result.
		if v := reflect.ValueOf(result); v.Kind() != reflect.Pointer || !v.IsNil() {
			answer.Result = result
		}
		if err = s.wire.send(&answer); err == nil {
			return nil
		}
		err = fmt.Errorf("internal error: the result of %T cannot be sent: %w", o.Job, err)
	}
	answer.Result = nil
	if !errors.As(err, &answer.Problem) {
		answer.Failure = err.Error()
	}
	return s.wire.send(&answer)
}

func (s *Server) do(o order) (any, error) {
	if o.NewData {
		s.data = o.Data
	}
	if o.NewKeys {
		s.planErr = s.compile(o.Keys)
	}
	if s.planErr != nil {
		return nil, s.planErr
	}
	export, ok := o.Job.(Export)
	if !ok {
		return perform(o.Job, s.plan)
	}
	var lost error
	file, err := s.exporter(s.plan, export.Options, func(share float64) {
		lost = errors.Join(lost, s.wire.send(&reply{ID: o.ID, Share: share}))
	})
	return file, errors.Join(err, lost)
}

func (s *Server) compile(keys map[string]string) error {
	if keys == nil {
		keys = map[string]string{}
	}
	keys[dataKey] = s.data
	given, err := scene.FromKeys(keys)
	if err != nil {
		return err
	}
	plan, err := Recompile(given, s.plan)
	if err == nil {
		s.plan = plan
	}
	return err
}

// Recompile compiles a scene. If only its view differs from that of the last
// plan, which may be nil, it keeps that plan's runs and all that they have
// worked out, such as where the minimum is.
func Recompile(s scene.Scene, last *scene.Plan) (*scene.Plan, error) {
	plan, err := scene.Compile(s)
	if err == nil && last != nil && last.RunKey == plan.RunKey {
		plan.Runs = last.Runs
	}
	return plan, err
}
