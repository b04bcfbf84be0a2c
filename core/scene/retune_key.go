package scene

import "maps"

// KeyWithoutRetune is like RunKey, but equal also in plans that differ in their changes of rate.
func (p *Plan) KeyWithoutRetune() string {
	without := func(v values) values {
		v = maps.Clone(v)
		delete(v, "retune")
		return v
	}
	bare := Plan{LandscapeKey: p.LandscapeKey, common: without(p.common)}
	for _, v := range p.perRun {
		bare.perRun = append(bare.perRun, without(v))
	}
	return bare.runKey()
}
