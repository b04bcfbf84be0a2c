package terrain

import (
	"fmt"
	"math"
	"slices"

	"mlsgd/core/swarm"
	"mlsgd/render/plot"
	"mlsgd/render/view"
)

// In play, a layer's picture grows out of the last over a share of its steps, in a fixed number of stages.
const (
	morphShare  = 0.12
	morphStages = 32
)

// width is the σ at which a run's landscape is drawn.
type width struct {
	sigma   float64
	passing bool     // on its way to another value
	wording []string // longest first
}

// widthOf is the σ that the run is descending. Only in play does the picture lag behind it, to morph.
func widthOf(f *view.Frame, run int) width {
	r, snapshot := f.Plan.Runs[run], f.Snapshot(run)
	compared := slices.ContainsFunc(f.Plan.Runs, smooths)
	// Beside a run that smooths, a plain one keeps the raw landscape to compare with.
	if sigma := f.Plan.View.Smooth; sigma >= 0 && (smooths(r) || !compared) {
		return width{sigma: sigma, wording: describeSigma("drawn with ", "=", sigma)}
	}
	if !compared {
		return width{wording: []string{""}}
	}
	if r.Stretch() != nil {
		sigma := snapshot.Sigma
		if sigma == 0 {
			return width{wording: []string{"polishing, with σ = 0", "σ = 0"}}
		}
		sigma = math.Exp2(math.Round(8*math.Log2(sigma)) / 8)
		return width{sigma, snapshot.Step > 0 && snapshot.Step < r.Steps(), describeSigma("median ", "≈", sigma)}
	}

	index, first := r.LayerAt(snapshot.Step)
	layer, before, lead := r.Layers[index], 0.0, ""
	if index > 0 {
		before = r.Layers[index-1].Sigma
	}
	if len(r.Layers) > 1 {
		lead = fmt.Sprintf("layer %d of %d · ", index+1, len(r.Layers))
	}
	t := math.Round(float64(snapshot.Step-first)/(morphShare*float64(layer.Steps))*morphStages) / morphStages
	if !f.Playing || !(t < 1) || before == layer.Sigma {
		return width{sigma: layer.Sigma, wording: describeSigma(lead, "=", layer.Sigma)}
	}
	return width{before + t*t*(3-2*t)*(layer.Sigma-before), t > 0, describeSigma(lead, "→", layer.Sigma)}
}

func smooths(r *swarm.Run) bool {
	return slices.ContainsFunc(r.Layers, func(l swarm.Layer) bool { return l.Sigma > 0 })
}

func describeSigma(lead, relation string, sigma float64) []string {
	if sigma == 0 {
		return []string{lead + "no smoothing", "no smoothing", "σ = 0"}
	}
	short := "σ " + relation + " " + plot.Number(sigma, 2)
	both := short + ", ν " + relation + " " + plot.Number(swarm.Nu(sigma), 2)
	return []string{lead + both, both, short}
}
