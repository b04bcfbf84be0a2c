package scene

import "context"

// WithContext returns the scene with a context for the work that is done on it, which edits hand on. Once that has
// ended, Compile stops early with its error, and an edit stops early with a result that is to be dropped.
func (s Scene) WithContext(ctx context.Context) Scene {
	s.ctx = ctx
	return s
}

// WithContext is Scene.WithContext for the edits that are made on a plan.
func (p *Plan) WithContext(ctx context.Context) *Plan {
	with := *p
	with.Scene.ctx = ctx
	return &with
}

func (s Scene) context() context.Context {
	if s.ctx == nil {
		return context.Background()
	}
	return s.ctx
}
