// Make is the program behind build.sh.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"

	"mlsgd/wasm/tools/build"
)

const usage = `usage: ./build.sh [-o FOLDER] [site | release]

  (nothing)  fill public/ and write dist/mlsgd
  site       fill public/ with a quick draft, to try a change: larger files and two posters
  release    also write zips of the site and of six desktop programs into dist/
  -o FOLDER  write FOLDER/public and FOLDER/dist, and leave the source tree alone`

func main() {
	log.SetFlags(0)
	flag.Usage = func() { log.Print(usage) }
	out := flag.String("o", "", "")
	flag.Parse()
	goal := flag.Arg(0)
	if flag.NArg() > 1 || goal != "" && goal != "site" && goal != "release" {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*out, goal); err != nil {
		log.Fatal(err)
	}
}

func run(out, goal string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	builder, err := build.New(ctx, os.Stderr)
	if err != nil {
		return err
	}
	if out == "" {
		out = builder.Root
	}
	if out, err = filepath.Abs(out); err != nil {
		return err
	}
	builder.Public = filepath.Join(out, "public")
	dist := filepath.Join(out, "dist")
	builder.Cache = filepath.Join(dist, "cache")
	builder.Draft = goal == "site"
	if err := builder.Site(ctx); err != nil || goal == "site" {
		return err
	}
	here := build.Target{OS: runtime.GOOS, Arch: runtime.GOARCH}
	if err := builder.Binary(ctx, here, filepath.Join(dist, here.Executable())); err != nil || goal != "release" {
		return err
	}
	return builder.Release(ctx, dist)
}
