package stacks

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"estate/stacks/decode"
	"estate/stacks/internal/format"
	"estate/stacks/internal/format/page"
	"estate/stacks/internal/format/sniff"
	"estate/stacks/internal/profile"
	"estate/stacks/internal/source"
	"estate/stacks/signal"
)

// The reasons why Extract refuses a file.
var (
	ErrBinary   = errors.New("binary file")
	ErrMinified = errors.New("minified file")
	ErrTooBig   = format.ErrTooBig
	ErrTooDeep  = format.ErrTooDeep
)

// MaxFileSize is the size in bytes above which no file is read.
const MaxFileSize = 16 << 20

// A file is binary if its first sniffLength bytes hold a zero.
const sniffLength = 8 << 10

// Extract returns what a file says, or nil if that is nothing. It keeps no reference to data.
// It goes by the file's name, and does not ask whether the Set Wants it where it lies.
func (s *Set) Extract(path string, data []byte) (signals *signal.Signals, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			signals, err = nil, fmt.Errorf("its reader failed, which is a bug in estate: %v", cause)
		}
	}()
	table, err := s.files()
	if err != nil {
		return nil, err
	}
	h, found := table.Find(strings.ToLower(path))
	switch {
	case !found:
		return nil, nil
	case h.marker != nil:
		return marked(h.marker), nil
	}
	text, err := asText(data)
	switch {
	case err != nil:
		return nil, err
	case h.code != nil:
		return readCode(h, path, text)
	}
	return s.readStructured(h.read, path, text)
}

func asText(data []byte) (text []byte, err error) {
	if len(data) > MaxFileSize {
		return nil, ErrTooBig
	}
	// Only a file that may start with a byte order mark is worth a copy.
	if text = data; len(data) > 0 && data[0] >= 0xEF {
		if text, err = decode.Text(nil, data); err != nil {
			return nil, err
		}
	}
	if bytes.IndexByte(text[:min(len(text), sniffLength)], 0) >= 0 {
		return nil, ErrBinary
	}
	return text, nil
}

func marked(marker *profile.Detector) *signal.Signals {
	if marker.Uncovered != "" {
		return &signal.Signals{Uncovered: marker.Uncovered}
	}
	manifest := &signal.Manifest{Ecosystem: marker.Ecosystem, Auxiliary: true, Line: 1}
	marker.Give(&manifest.Traits, marker.Stack)
	return &signal.Signals{Manifest: manifest}
}

func readCode(h *handler, path string, text []byte) (*signal.Signals, error) {
	if isMinified(text) {
		return nil, ErrMinified
	}
	reader, err := h.code()
	if err != nil {
		return nil, err
	}
	signals, err := reader.Read(path, text)
	if errors.Is(err, source.ErrTooDeep) {
		return nil, ErrTooDeep
	}
	if err == nil && page.InCode(path, text) {
		signals.Page = page.Read(path, string(text))
	}
	return signals, err
}

func (s *Set) readStructured(read format.Reader, path string, text []byte) (*signal.Signals, error) {
	f := format.New(path, text)
	if err := sniff.OrTemplate(f, read); err != nil {
		var fault *format.Fault
		if !errors.As(err, &fault) {
			return nil, err
		}
		f.Problems = append(f.Problems, signal.Problem{Line: fault.Line, Message: fault.Cause})
	}
	if f.Manifest != nil || f.Deployment != nil || len(f.Configs) > 0 {
		known, err := s.knowledge()
		if err != nil {
			return nil, err
		}
		known.apply(f)
	}
	if f.Script != "" {
		s.readScript(f)
	}
	// A copy, so that the file's text can be freed.
	signals := f.Signals
	if reflect.ValueOf(&signals).Elem().IsZero() {
		return nil, nil
	}
	return &signals, nil
}

// readScript reads the code in a structured file as its language's profile would read a file of it.
func (s *Set) readScript(f *format.File) {
	script, err := s.Extract(f.Path+f.ScriptExt, []byte(f.Script))
	if err != nil {
		f.Problems = append(f.Problems, signal.Problem{Line: 1, Message: "its script was not read: " + err.Error()})
	} else if script != nil {
		f.Code = script.Code
	}
}

// apply adds what the profiles know: a manifest's traits, the roles of settings, the kinds of images.
func (k *knowledge) apply(f *format.File) {
	if f.Manifest != nil {
		k.detectors.Apply(f.Manifest, f.Marks)
	}
	configs := f.Configs
	f.Configs = nil
	for _, config := range configs {
		// A name in Terraform means nothing to a framework.
		if config.Kind != signal.TerraformValues {
			config.Settings = k.roles.Apply(f.Name, config.Settings)
		}
		f.Configure(config)
	}
	k.applyToDeployment(f.Name, f.Deployment)
}

func (k *knowledge) applyToDeployment(file string, d *signal.Deployment) {
	if d == nil {
		return
	}
	for i := range d.Workloads {
		workload := &d.Workloads[i]
		workload.Env = k.roles.Apply(file, workload.Env)
		workload.Store = cmp.Or(k.roles.ImageKind(workload.Chart), k.roles.ImageKind(imageOf(workload.Image)))
	}
	for i := range d.ConfigMaps {
		d.ConfigMaps[i].Settings = k.roles.Apply(file, d.ConfigMaps[i].Settings)
	}
	if d.Overlay == nil {
		return
	}
	for _, patch := range d.Overlay.Patches {
		if patch.Inline != nil {
			k.applyToDeployment(file, patch.Inline.Deployment)
		}
	}
}

func imageOf(image signal.Text) string {
	if len(image) == 1 && len(image[0].Default) > 0 {
		return imageOf(image[0].Default)
	}
	return image.String()
}
