package codec

import (
	"encoding/binary"
	"reflect"
	"unsafe"
)

// maxDepth keeps malformed data for a recursive type from using up the stack.
const maxDepth = 10_000

// input is the bytes still to be read. After a fault it has none, and gives zeros.
type input struct {
	rest   string
	depth  int
	failed bool
}

func (in *input) fail() { in.rest, in.failed = "", true }

func (in *input) take(n uint64) string {
	if n > uint64(len(in.rest)) {
		in.fail()
		return ""
	}
	taken := in.rest[:n]
	in.rest = in.rest[n:]
	return taken
}

func (in *input) byte() byte {
	if in.rest == "" {
		in.fail()
		return 0
	}
	b := in.rest[0]
	in.rest = in.rest[1:]
	return b
}

func (in *input) unsigned() (n uint64) {
	for shift := 0; shift < 64; shift += 7 {
		b := in.byte()
		n |= uint64(b&0x7f) << shift
		if b < 0x80 {
			return n
		}
	}
	in.fail()
	return 0
}

func (in *input) signed() int64 {
	n := in.unsigned()
	return int64(n>>1) ^ -int64(n&1)
}

// length is -1 for nil. Every item takes a byte, which bounds what is allocated.
func (in *input) length() int {
	n := in.unsigned()
	if n > uint64(len(in.rest))+1 || in.depth > maxDepth {
		in.fail()
		return -1
	}
	return int(n) - 1
}

func (p *plan) decode(in *input, value unsafe.Pointer) {
	for _, part := range p.parts {
		part.decode(in, unsafe.Add(value, part.offset))
	}
}

func (p part) decode(in *input, at unsafe.Pointer) {
	switch p.kind {
	case reflect.Bool:
		*(*bool)(at) = in.byte() != 0
	case reflect.Int8, reflect.Uint8:
		*(*byte)(at) = in.byte()
	case reflect.Int16, reflect.Uint16:
		*(*uint16)(at) = uint16(in.unsigned())
	case reflect.Int32:
		*(*int32)(at) = int32(in.signed())
	case reflect.Uint32, reflect.Float32:
		*(*uint32)(at) = uint32(in.unsigned())
	case reflect.Int, reflect.Uint:
		*(*int)(at) = int(in.signed())
	case reflect.Int64:
		*(*int64)(at) = in.signed()
	case reflect.Uint64, reflect.Float64:
		if raw := in.take(8); raw != "" {
			*(*uint64)(at) = binary.LittleEndian.Uint64([]byte(raw))
		}
	case reflect.String:
		*(*string)(at) = in.take(in.unsigned())
	default:
		if n := in.length(); n >= 0 {
			in.depth++
			p.of.decodeReferred(in, at, n)
			in.depth--
		}
	}
}

// empty is what a slice that has no items, and is not nil, points to.
var empty uint64

// decodeReferred fills a pointer, or a slice or map of n items.
func (p *plan) decodeReferred(in *input, at unsafe.Pointer, n int) {
	switch p.kind {
	case reflect.Pointer:
		target := reflect.New(p.elem.typ).UnsafePointer()
		*(*unsafe.Pointer)(at) = target
		p.elem.decode(in, target)
	case reflect.Slice:
		slice := (*sliceHeader)(at)
		switch {
		case n == 0:
			slice.data = unsafe.Pointer(&empty)
		case p.elem.kind == reflect.String:
			*(*[]string)(at) = make([]string, n)
		default:
			reflect.NewAt(p.typ, at).Elem().Grow(n)
		}
		if slice.len, slice.cap = n, n; p.elem.kind == reflect.Uint8 {
			copy(unsafe.Slice((*byte)(slice.data), n), in.take(uint64(n)))
			return
		}
		for i := uintptr(0); i < uintptr(n) && !in.failed; i++ {
			p.elem.decode(in, unsafe.Add(slice.data, i*p.elem.size))
		}
	default:
		table := reflect.MakeMapWithSize(p.typ, n)
		for ; n > 0 && !in.failed; n-- {
			key, value := reflect.New(p.key.typ), reflect.New(p.elem.typ)
			p.key.decode(in, key.UnsafePointer())
			p.elem.decode(in, value.UnsafePointer())
			table.SetMapIndex(key.Elem(), value.Elem())
		}
		reflect.NewAt(p.typ, at).Elem().Set(table)
	}
}
