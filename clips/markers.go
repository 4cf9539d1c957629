package clips

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/gltfdoc"
	"github.com/poise/poise/internal/marker"
)

// usualFrameRate is that of a clip that states none.
const usualFrameRate = 30

// markerExtra is a marker in an animation's extras. Times are in seconds.
type markerExtra struct {
	Name     string   `json:"name"`
	ID       string   `json:"id,omitempty"`
	Time     any      `json:"time,omitempty"` // A number, or "end".
	Frame    *float64 `json:"frame,omitempty"`
	Duration float64  `json:"duration,omitempty"`
	Payload  any      `json:"payload,omitempty"`
}

// readMarkers takes an animation's frame rate and markers from its extras.
// Extras belong to whoever wrote the file, so what does not fit only warns.
// lead is how much earlier the clip has been shifted.
func readMarkers(v *gltfdoc.Value, a *anim.Animation, lead time.Duration) {
	extras, _ := v.Get("extras").Raw().(map[string]any)
	if number, ok := extras["frameRate"].(json.Number); ok {
		if rate, err := number.Float64(); err == nil && rate > 0 {
			a.FrameRate = rate
		}
	}

	if _, ok := extras["markers"].([]any); !ok {
		return
	}
	for _, item := range v.Get("extras").Get("markers").Items() {
		if m, err := readMarker(item.Raw(), a, lead); err != nil {
			item.Warn("%v; the marker is skipped", err)
		} else {
			a.Markers = append(a.Markers, m)
		}
	}
}

func readMarker(raw any, a *anim.Animation, lead time.Duration) (anim.Marker, error) {
	var in markerExtra
	text, err := json.Marshal(raw)
	if err == nil {
		err = json.Unmarshal(text, &in)
	}
	if err != nil {
		return anim.Marker{}, errors.New("expected a name, and numbers for a time or frame and a duration")
	}

	given := marker.Authored{
		Name:     in.Name,
		ID:       in.ID,
		Frame:    in.Frame,
		End:      in.Time == "end",
		Duration: exact.Authored(in.Duration),
		Payload:  in.Payload,
	}
	if seconds, timed := in.Time.(float64); timed {
		given.Time = new(exact.Authored(seconds))
	} else if in.Time != nil && !given.End {
		return anim.Marker{}, errors.New(`expected a time that is a number or "end"`)
	}

	m, err := given.On(marker.Clip{Length: a.Duration, FrameRate: cmp.Or(a.FrameRate, usualFrameRate), Lead: lead})
	if err != nil {
		return m, err
	}
	if m.Time < 0 || m.Time > a.Duration || m.Duration < 0 {
		return m, fmt.Errorf("%q is outside the clip, which is %v long", m.Name, a.Duration)
	}
	return m, nil
}

// markerExtras returns the extras that hold an animation's frame rate and markers.
func markerExtras(a *anim.Animation) map[string]any {
	if len(a.Markers) == 0 && a.FrameRate == usualFrameRate {
		return map[string]any{}
	}

	markers := make([]markerExtra, len(a.Markers))
	for i, m := range a.Markers {
		markers[i] = markerExtra{
			Name:     m.Name,
			ID:       m.ID,
			Time:     exact.Seconds(m.Time),
			Duration: exact.Seconds(m.Duration),
			Payload:  m.Payload,
		}
		if m.Time == a.Duration {
			markers[i].Time = "end" // A long clip's last key may round to before its time.
		}
	}
	return map[string]any{"frameRate": a.FrameRate, "markers": markers}
}
