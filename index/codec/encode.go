package codec

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"slices"
	"unsafe"
)

func (p *plan) encode(buf []byte, at unsafe.Pointer) []byte {
	switch p.kind {
	case reflect.Bool, reflect.Int8, reflect.Uint8:
		return append(buf, *(*byte)(at))
	case reflect.Int16, reflect.Uint16:
		return binary.AppendUvarint(buf, uint64(*(*uint16)(at)))
	case reflect.Int32:
		return binary.AppendVarint(buf, int64(*(*int32)(at)))
	case reflect.Uint32, reflect.Float32:
		return binary.AppendUvarint(buf, uint64(*(*uint32)(at)))
	case reflect.Int, reflect.Uint:
		return binary.AppendVarint(buf, int64(*(*int)(at)))
	case reflect.Int64:
		return binary.AppendVarint(buf, *(*int64)(at))
	case reflect.Uint64, reflect.Float64: // A uint64 is mostly a hash, which no varint shortens.
		return binary.LittleEndian.AppendUint64(buf, *(*uint64)(at))
	case reflect.String:
		text := *(*string)(at)
		return append(binary.AppendUvarint(buf, uint64(len(text))), text...)
	case reflect.Pointer:
		if target := *(*unsafe.Pointer)(at); target != nil {
			return p.elem.encode(append(buf, 1), target)
		}
		return append(buf, 0)
	case reflect.Slice:
		return p.encodeSlice(buf, (*sliceHeader)(at))
	case reflect.Map:
		return p.encodeMap(buf, reflect.NewAt(p.typ, at).Elem())
	}
	for _, part := range p.parts {
		buf = part.encode(buf, unsafe.Add(at, part.offset))
	}
	return buf
}

// A length is stored plus one, since zero stands for nil.
func (p *plan) encodeSlice(buf []byte, slice *sliceHeader) []byte {
	if slice.data == nil {
		return append(buf, 0)
	}
	buf = binary.AppendUvarint(buf, uint64(slice.len)+1)
	for i := range uintptr(slice.len) {
		buf = p.elem.encode(buf, unsafe.Add(slice.data, i*p.elem.size))
	}
	return buf
}

func (p *plan) encodeMap(buf []byte, table reflect.Value) []byte {
	if table.IsNil() {
		return append(buf, 0)
	}
	entries := make([][]byte, 0, table.Len())
	key, value := reflect.New(p.key.typ), reflect.New(p.elem.typ)
	for entry := table.MapRange(); entry.Next(); {
		key.Elem().SetIterKey(entry)
		value.Elem().SetIterValue(entry)
		entries = append(entries, p.elem.encode(p.key.encode(nil, key.UnsafePointer()), value.UnsafePointer()))
	}
	slices.SortFunc(entries, bytes.Compare)
	buf = binary.AppendUvarint(buf, uint64(len(entries))+1)
	for _, entry := range entries {
		buf = append(buf, entry...)
	}
	return buf
}
