package jobs

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io"

	"mlsgd/core/scene"
)

// order is a message to a remote worker.
type order struct {
	ID  int
	Job Job
	// Keys are the scene's, but for its data. They are sent only when they have
	// changed, and so is Data.
	NewKeys, NewData bool
	Keys             map[string]string
	Data             string
}

// reply is a message from a remote worker.
type reply struct {
	ID      int
	Done    bool
	Share   float64 // of the work so far, while not Done
	Result  any
	Failure string
	Problem *scene.Error // in place of Failure, where a setting is to blame
}

func (r reply) err() error {
	switch {
	case r.Problem != nil:
		return r.Problem
	case r.Failure != "":
		return errors.New(r.Failure)
	}
	return nil
}

// The first byte of a message says whether it begins a new gob stream.
const (
	sameStream byte = iota
	newStream
)

// keptBuffer is the largest buffer that is kept for the next message.
const keptBuffer = 4 << 20

// wire is one end of a connection. Its messages form one gob stream each way,
// since describing the types anew would cost more than most jobs.
type wire struct {
	post    func([]byte) // must not keep the bytes
	out     bytes.Buffer
	encoder *gob.Encoder
	in      bytes.Reader
	decoder *gob.Decoder
}

func (w *wire) send(message any) error {
	w.out.Reset()
	if w.encoder == nil {
		w.encoder = gob.NewEncoder(&w.out)
		w.out.WriteByte(newStream)
	} else {
		w.out.WriteByte(sameStream)
	}
	if err := w.encoder.Encode(message); err != nil {
		w.encoder = nil // it may believe that it has sent types which it has not
		return err
	}
	w.post(w.out.Bytes())
	if w.out.Cap() > keptBuffer {
		w.out = bytes.Buffer{}
	}
	return nil
}

func (w *wire) receive(data []byte, message any) error {
	if len(data) > 0 && data[0] == newStream {
		w.decoder = gob.NewDecoder(&w.in)
	}
	if len(data) == 0 || w.decoder == nil {
		return io.ErrUnexpectedEOF
	}
	w.in.Reset(data[1:])
	defer w.in.Reset(nil)
	return w.decoder.Decode(message)
}
