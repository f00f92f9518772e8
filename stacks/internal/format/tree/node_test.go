package tree

import (
	"strconv"
	"testing"
)

func TestGetIsTheSameAtAnySize(t *testing.T) {
	for _, size := range []int{2, mostSearched, 10 * mostSearched} {
		node := &Node{Kind: Map}
		for i := range size {
			node.Items = append(node.Items, &Node{Key: "Key" + strconv.Itoa(i), Value: "first"})
		}
		if got := node.Text("kEY1"); got != "first" || node.Get("key") != nil {
			t.Errorf("%d keys: got %q and %v", size, got, node.Get("key"))
		}
		node.Items = append(node.Items, &Node{Key: "key1", Value: "later"})
		if got := node.Text("Key1"); got != "later" {
			t.Errorf("%d keys and one again: got %q", size, got)
		}
	}
}

func TestXMLIsReadWhateverItDeclares(t *testing.T) {
	for _, declared := range []string{`version="1.1"`, `version="1.0" encoding="ISO-8859-1"`} {
		root, err := XML(`<?xml ` + declared + `?><project><name>pens</name></project>`)
		if err != nil || root.Text("name") != "pens" {
			t.Errorf("%s: got %v, %v", declared, root, err)
		}
	}
}
