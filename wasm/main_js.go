package main

import (
	"log"

	"mlsgd/wasm/app/window"
)

func main() {
	log.Fatal(window.Run())
}
