//go:build ignore

// Serve builds what is missing or stale and serves the page on this computer only:
//
//	go run serve.go [-port N]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"time"

	"mlsgd/wasm/tools/build"
)

const usualPort = 8080

func main() {
	port := flag.Int("port", -1, "the port to listen on; 0 is any free one (default 8080 if it is free)")
	flag.Parse()
	log.SetFlags(0)
	log.Fatal(serve(context.Background(), *port))
}

func serve(ctx context.Context, port int) error {
	builder, err := build.New(ctx, os.Stderr)
	if err != nil {
		return err
	}
	if err := builder.Site(ctx); err != nil {
		return err
	}
	site, err := os.OpenRoot(builder.Public)
	if err != nil {
		return err
	}
	listener, err := listen(port)
	if err != nil {
		return err
	}
	fmt.Printf("mlsgd is at http://%s/\n", listener.Addr())
	server := http.Server{Handler: build.Handler(site), ReadHeaderTimeout: 10 * time.Second}
	return server.Serve(listener)
}

func listen(port int) (net.Listener, error) {
	if port >= 0 {
		return net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	}
	if listener, err := listen(usualPort); err == nil {
		return listener, nil
	}
	return listen(0)
}
