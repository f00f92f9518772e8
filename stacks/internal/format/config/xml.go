package config

import (
	"cmp"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// DotNetConfig reads the settings and connection strings of web.config and app.config.
func DotNetConfig(f *format.File) error {
	if !f.Has("<appSettings", "<connectionStrings") {
		return nil
	}
	root, err := tree.XML(f.Text)
	var entries []tree.Entry
	for _, item := range root.Each("appSettings") {
		entries = append(entries, tree.Entry{Key: item.Text("key"), Value: item.Text("value"), Line: item.Line})
	}
	for _, item := range root.Each("connectionStrings") {
		entries = append(entries,
			tree.Entry{Key: "ConnectionStrings." + item.Text("name"), Value: item.Text("connectionString"), Line: item.Line})
	}
	addProfiles(f, signal.AppConfig, entries)
	return err
}

// InfoPlist reads the addresses in an Info.plist, and the keys that a build setting fills.
func InfoPlist(f *format.File) error {
	if !f.Has("<plist") {
		return nil
	}
	root, err := tree.XML(f.Text)
	var entries []tree.Entry
	items := root.Each("dict")
	for i := 1; i < len(items); i++ {
		key, item := items[i-1].Value, items[i]
		if item.Key == "string" && !format.HasAnyPrefix(key, "CF", "NS", "UI", "LS") {
			entries = append(entries, tree.Entry{Key: key, Value: item.Value, Line: item.Line})
		}
	}
	f.Configure(signal.Config{Settings: value.Parens.Settings(entries)})
	return err
}

// AndroidValues reads the string resources that are addresses.
func AndroidValues(f *format.File) error {
	if !f.Has(">http") {
		return nil
	}
	root, err := tree.XML(f.Text)
	var entries []tree.Entry
	for _, item := range root.Find("string") {
		if strings.HasPrefix(item.Value, "http") {
			entries = append(entries, tree.Entry{Key: item.Text("name"), Value: item.Value, Line: item.Line})
		}
	}
	f.Configure(signal.Config{Settings: value.Braces.Settings(entries)})
	return err
}

// WebXML reads the path that a web.xml maps its one REST framework's servlet or filter to.
func WebXML(f *format.File) error {
	root, err := tree.XML(f.Text)
	var entries []tree.Entry
	for _, kind := range []string{"servlet", "filter"} {
		frameworks := map[string]bool{}
		for _, declared := range root.Find(kind) {
			class := strings.ToLower(cmp.Or(declared.Text(kind+"-class"), declared.Text(kind+"-name")))
			frameworks[declared.Text(kind+"-name")] = format.HasAnySuffix(class, "servletcontainer",
				"dispatcherservlet", "dispatcher", "cxfservlet", "jaxrsservlet", "application")
		}
		for _, mapping := range root.Find(kind + "-mapping") {
			name, pattern := mapping.Text(kind+"-name"), mapping.Get("url-pattern")
			if pattern != nil && (frameworks[name] || strings.HasSuffix(name, ".Application")) {
				entries = append(entries, tree.Entry{Key: "servlet.url-pattern", Value: pattern.Value, Line: pattern.Line})
			}
		}
	}
	// With several mappings, nothing says which routes lie under which.
	if len(entries) == 1 && strings.HasSuffix(entries[0].Value, "/*") && entries[0].Value != "/*" {
		f.Configure(signal.Config{Settings: value.Braces.Settings(entries)})
	}
	return err
}

// ContextRoot reads the path that an application server's own descriptor deploys an application at.
func ContextRoot(f *format.File) error {
	if !f.Has("context-root", "contextRoot") {
		return nil
	}
	root, err := tree.XML(f.Text)
	if found := append(root.Find("context-root"), root.Find("contextRoot")...); len(found) == 1 {
		path := "/" + strings.Trim(cmp.Or(found[0].Text("uri"), found[0].Value), "/")
		f.Configure(signal.Config{Settings: value.Braces.Settings([]tree.Entry{{Key: "server.context-path", Value: path, Line: found[0].Line}})})
	}
	return err
}
