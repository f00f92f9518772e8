package page

import (
	"slices"
	"strings"
	"testing"
)

var samples = []struct{ file, text, want string }{
	{"a.njk", `{% for hat in shop.hats %}{{ hat.size | round }}{% endfor %}{# {{ shop.owner }} #}`, "shop.hats shop.hats.size"},
	{"a.html", `{% if hat.felt == "wool" %}{{ hat["brim"] }}{% endif %}`, "hat.brim hat.felt=wool"},
	{"a.html.erb", `<% @hats.each do |hat| %><%= hat[:size] %><% end %>`, "hats.each hats.size"},
	{"a.gohtml", `{{ range .Hats }}{{ .Size }}{{ $.Town }}{{ end }}{{ .Name }}`, "Hats Hats.Size Name Town"},
	{"a.cshtml", `@foreach (var hat in Model.Hats) { <b>@hat.Size</b> me@hat.shop }`, "Model.Hats Model.Hats.Size"},
	{"a.html", `<p th:each="hat : ${shop.hats}" th:text="${hat.size}"></p>`, "shop.hats shop.hats.size"},
	{"a.vue", `<template><p v-for="(hat, i) in hats" :title="hat.size"></p></template><script>a.b</script>`, "hats hats.size"},
	{"a.html", `<p *ngIf="hat$ | async as hat">{{ hat?.size }}</p>`, "hat$ hat$.size"},
	{"a.hbs", `{{#each hats}}{{size}}{{/each}}{{town}}`, "hats hats.size town"},
	{"a.svelte", `{#each hats as hat}<p>{hat.size}</p>{/each}`, "hats hats.size"},
	{"a.jsp", `<c:forEach var="hat" items="${shop.hats}">${hat.size}</c:forEach>`, "shop.hats shop.hats.size"},
	{"a.ftl", `<#list shop.hats as hat>${hat.size}</#list>`, "shop.hats shop.hats.size"},
}

func TestWhatATemplateReads(t *testing.T) {
	for _, sample := range samples {
		var paths []string
		if found := Read(sample.file, sample.text); found != nil {
			for _, read := range found.Reads {
				paths = append(paths, strings.TrimSuffix(read.Path+"="+read.Value, "="))
			}
		}
		slices.Sort(paths)
		if got := strings.Join(slices.Compact(paths), " "); got != sample.want {
			t.Errorf("%s: got %q, want %q", sample.text, got, sample.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.file, sample.text)
	}
	f.Add("a.cshtml", `<partial name="_Hat" model="hat" /><Hat Item="@hat" />`)
	f.Add("a.njk", `{% macro show(hat) %}{{ hat.size }}{% endmacro %}{% include "b" with a=b %}`)
	f.Fuzz(func(t *testing.T, file, text string) {
		found := Read(file, text)
		for i := 0; found != nil && i < len(found.Reads); i++ {
			if line := found.Reads[i].Line; line < 1 || line > 1+strings.Count(text, "\n") {
				t.Errorf("%q is read on line %d", found.Reads[i].Path, line)
			}
		}
	})
}
