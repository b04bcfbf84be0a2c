package views

import (
	"mlsgd/core/scene"
	"mlsgd/render"
	"mlsgd/render/insight"
	"mlsgd/render/plot"
	"mlsgd/render/terrain"
	"mlsgd/render/view"
)

const (
	besideFrom = 56   // text sizes of width, below which the chart goes under the landscape
	mapShare   = 0.58 // of the width
)

// withChart is a view of the landscape that has the chart beside it if the scene asks for that.
func withChart(draw view.Func) view.Func {
	return func(c render.Canvas, area render.Rect, f *view.Frame) []view.Panel {
		if !f.Plan.View.Beside {
			return draw(c, area, f)
		}
		size := f.Theme.TextSize
		ground, chart := plot.Beside(area, mapShare, 2*size)
		if area.W < besideFrom*size {
			ground, chart = plot.Above(area, max(1-chartUnder(f.Plan)/area.H, 0.5), size)
		}
		panels := draw(c, ground, f)
		if chart.Y == ground.Y && len(panels) > 0 && panels[0].Kind == view.Map {
			// The chart is as tall as the maps with their captions and axes, which may not fill their place.
			top := max(panels[0].Rect.Y-terrain.CaptionHeight(f.Theme, panels[0].Rect.W), area.Y)
			if f.Plan.View.Overlay {
				top = area.Y
			}
			bottom := max(panels[len(panels)-1].Rect.Bottom()+3*size, top+chartUnder(f.Plan))
			chart = chart.Intersect(render.Rect{X: chart.X, Y: top, W: chart.W, H: bottom - top})
		}
		return append(panels, insight.ChartAfter(c, chart, f, terrain.Panels(f.Plan))...)
	}
}

// chartUnder is the height of a chart that stands under the landscape.
func chartUnder(plan *scene.Plan) float64 {
	return render.ThemeNamed(plan.View.Theme).TextSize * float64(14+2*len(plan.Runs))
}

// heightWithChart is the height that suits withChart.
func heightWithChart(plan *scene.Plan, width float64) float64 {
	switch {
	case !plan.View.Beside:
		return terrain.Height(plan, width)
	case width-2*view.Margin(width) < besideFrom*render.ThemeNamed(plan.View.Theme).TextSize:
		return terrain.Height(plan, width) + chartUnder(plan)
	}
	return max(terrain.Height(plan, mapShare*width), chartUnder(plan)+2*view.Margin(width))
}
