package jobs

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"io"

	"mlsgd/core/scene"
	"mlsgd/core/swarm"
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

// Post sends one message, made of parts one after another. It must not keep them.
type Post func(parts ...[]byte)

// keptBuffer is the largest buffer that is kept for the next message. Each end of each wire has its own,
// and in a browser, memory that a program has once needed is never given back.
const keptBuffer = 512 << 10

// header begins a message. A gob follows, then the columns of a block if there
// is one. They are most of the traffic, and gob would copy each of them four times.
type header struct {
	NewStream bool
	Gob       uint32    // bytes
	Columns   [4]uint32 // numbers in each of columnsOf
}

func columnsOf(b *swarm.Block) [4]*swarm.Floats {
	return [...]*swarm.Floats{&b.X, &b.State, &b.Sigma, &b.F}
}

// message is an order or a reply.
type message interface {
	// detach replaces the block that the message holds by a copy that shares its
	// columns, and returns that; or nil if there is none.
	detach() *swarm.Block
}

func (o *order) detach() *swarm.Block {
	job, ok := o.Job.(Advance)
	if !ok || job.Block == nil {
		return nil
	}
	job.Block = new(*job.Block)
	job.Block.F = nil // every advance makes it anew
	o.Job = job
	return job.Block
}

func (r *reply) detach() *swarm.Block {
	block, ok := r.Result.(*swarm.Block)
	if !ok {
		return nil
	}
	block = new(*block)
	r.Result = block
	return block
}

// wire is one end of a connection. Its messages form one gob stream each way,
// since describing the types anew would cost more than most jobs.
type wire struct {
	post    Post
	out, in bytes.Buffer
	encoder *gob.Encoder
	decoder *gob.Decoder
}

func (w *wire) send(m message) (err error) {
	defer empty(&w.out)
	h := header{NewStream: w.encoder == nil}
	if h.NewStream {
		w.encoder = gob.NewEncoder(&w.out)
	}
	parts := make([][]byte, 2, 2+len(h.Columns))
	if block := m.detach(); block != nil {
		for i, column := range columnsOf(block) {
			h.Columns[i], parts = uint32(len(*column)), append(parts, column.Bytes())
			*column = nil
		}
	}
	if err := w.encoder.Encode(m); err != nil {
		w.encoder = nil // it may believe that it has sent types which it has not
		return err
	}
	if w.out.Len() > keptBuffer {
		w.encoder = nil // it keeps a buffer of its own, as long as its longest message
	}
	h.Gob, parts[1] = uint32(w.out.Len()), w.out.Bytes()
	if parts[0], err = binary.Append(nil, binary.LittleEndian, h); err == nil {
		w.post(parts...)
	}
	return err
}

func (w *wire) receive(r io.Reader, m message) error {
	defer empty(&w.in)
	var h header
	if err := binary.Read(r, binary.LittleEndian, &h); err != nil {
		return err
	}
	if h.NewStream || w.decoder == nil {
		w.decoder = gob.NewDecoder(&w.in)
	}
	w.in.Grow(int(h.Gob) + bytes.MinRead)
	if _, err := io.CopyN(&w.in, r, int64(h.Gob)); err != nil {
		return err
	}
	if err := w.decoder.Decode(m); err != nil {
		return err
	}
	block := m.detach()
	for i, count := range h.Columns {
		if block != nil && count > 0 {
			column := make(swarm.Floats, count)
			if _, err := io.ReadFull(r, column.Bytes()); err != nil {
				return err
			}
			*columnsOf(block)[i] = column
		}
	}
	return nil
}

func empty(buffer *bytes.Buffer) {
	buffer.Reset()
	if buffer.Cap() > keptBuffer {
		*buffer = bytes.Buffer{}
	}
}
