module github.com/poise/poise/examples/ebiten

go 1.26.0

require (
	github.com/go-gl/mathgl v1.0.0
	github.com/hajimehoshi/ebiten/v2 v2.8.8
	github.com/poise/poise v0.0.0
)

require (
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/ebitengine/gomobile v0.0.0-20240911145611-4856209ac325 // indirect
	github.com/ebitengine/hideconsole v1.0.0 // indirect
	github.com/ebitengine/purego v0.8.0 // indirect
	github.com/jezek/xgb v1.1.1 // indirect
	github.com/qmuntal/gltf v0.28.0 // indirect
	go.yaml.in/yaml/v4 v4.0.0 // indirect
	golang.org/x/image v0.48.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/poise/poise => ../..
