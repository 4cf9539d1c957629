package layers_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise"
)

func TestFeetDoNotPopWhereverAnActionIsLeft(t *testing.T) {
	guide := func(t *testing.T) *poise.Definition {
		return fromFile(t, "builtin:guide", "set: {idle: Idle, locomotion: {walk: Walk}, actions: {Dodge: Dodge}}")
	}

	// Each sweep's last stop comes after the action has run out.
	for _, sweep := range []struct {
		define func(*testing.T) *poise.Definition
		action string
		apart  float64
		stops  int
	}{
		{define: quaterniusActor.define, action: "Roll_RM", apart: 0.05, stops: 31},
		{define: quaterniusActor.define, action: "Death01", apart: 0.6, stops: 5},
		{define: knightActor.define, action: "Dodge_Left", apart: 0.1, stops: 5},
		{define: knightActor.define, action: "Dodge_Backward", apart: 0.1, stops: 5},
		{define: guide, action: "Dodge", apart: 0.05, stops: 20},
	} {
		for _, transitions := range []string{"inertial", "crossfade"} {
			t.Run(sweep.action+", "+transitions, func(t *testing.T) {
				t.Parallel()
				def := sweep.define(t)
				var jump, angle, slip float64
				for i := range sweep.stops {
					at := 0.1 + sweep.apart*float64(i+1)
					r := try(t, def, 240, at+0.6, levelGround, "{config: {feet: {actions: true}, transitions: "+transitions+"}}",
						"{at: 0.1, action: "+sweep.action+"}", fmt.Sprintf("{at: %.2f, stopAction: now}", at))

					where := fmt.Sprintf("stopped at %.2f s", at)
					assertGrounded(t, r, where)
					assert.Less(t, r.Jump.Value, 0.02, "%s\n%v", where, r.Report)
					assert.Less(t, r.JumpAngle.Value, 5.0, "%s\n%v", where, r.Report)
					jump = max(jump, r.Jump.Value)
					angle = max(angle, r.JumpAngle.Value)
					slip = max(slip, r.ActionSlip.Value)
				}
				t.Logf("jump %.1f mm, jumpAngle %.1f°, actionSlip %.1f mm", 1000*jump, angle, 1000*slip)
			})
		}
	}
}
