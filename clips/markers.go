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
)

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
	if err = cmp.Or(err, json.Unmarshal(text, &in)); err != nil || in.Name == "" {
		return anim.Marker{}, errors.New("expected a name, and numbers for a time or frame and a duration")
	}
	m := anim.Marker{Name: in.Name, ID: in.ID, Duration: exact.Authored(in.Duration), Payload: in.Payload}
	switch seconds, timed := in.Time.(float64); {
	case in.Time == "end" && in.Frame == nil:
		m.Time = a.Duration
	case timed && in.Frame == nil:
		m.Time = exact.Authored(seconds) - lead
	case in.Time == nil && in.Frame != nil:
		m.Time = exact.Authored(*in.Frame/cmp.Or(a.FrameRate, 30)) - lead
	default:
		return m, errors.New(`expected either a frame or a time, which is a number or "end"`)
	}
	if m.Time < 0 || m.Time > a.Duration || m.Duration < 0 {
		return m, fmt.Errorf("%q is outside the clip, which is %v long", m.Name, a.Duration)
	}
	return m, nil
}

// markerExtras returns the extras that hold an animation's markers, or nil.
func markerExtras(a *anim.Animation) any {
	if len(a.Markers) == 0 {
		return nil
	}
	markers := make([]markerExtra, len(a.Markers))
	for i, m := range a.Markers {
		markers[i] = markerExtra{m.Name, m.ID, exact.Seconds(m.Time), nil, exact.Seconds(m.Duration), m.Payload}
	}
	return map[string]any{"frameRate": a.FrameRate, "markers": markers}
}
