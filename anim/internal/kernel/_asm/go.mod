module github.com/poise/poise/anim/internal/kernel/_asm

go 1.26.0
