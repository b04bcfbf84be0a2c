package dataset

import "errors"

// Read parses CSV text as spreadsheets save it.
func Read(text string) (*Table, error) { return nil, errors.ErrUnsupported }
