package synth

var spring = stack{
	fixed: []File{
		{Path: "pom.xml", Text: `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.acme</groupId>
  <artifactId>%[1]s</artifactId>
  <version>1.0.0</version>
  <dependencies>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-web</artifactId>
    </dependency>
  </dependencies>
</project>
`},
		{Path: "Dockerfile", Text: "FROM eclipse-temurin:21\nCOPY target/app.jar .\nEXPOSE 8080\nCMD [\"java\", \"-jar\", \"app.jar\"]\n"},
		{Path: "src/main/resources/application.yml", Text: "spring:\n  application:\n    name: %[1]s\nserver:\n  port: 8080\n"},
		{
			Path: "src/main/java/com/acme/web/Receipt.java",
			Text: "package com.acme.web;\n\npublic record Receipt(String id, String status, long total) {}\n",
		},
		{Path: "src/main/java/com/acme/Application.java", Text: `package com.acme;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class Application {
    public static void main(String[] args) {
        SpringApplication.run(Application.class, args);
    }
}
`},
	},
	routes: File{Path: "src/main/java/com/acme/web/ApiController.java", Text: `package com.acme.web;

import java.util.Map;
import org.springframework.web.bind.annotation.*;

@RestController
public class ApiController {%[4]s}
`},
	route: `
    @%[2]sMapping("%[4]s")
    public Receipt handle%[5]d(@PathVariable Map<String, String> variables) {
        return new Receipt(variables.get("id"), "open", %[5]d);
    }
`,
	client: File{Path: "src/main/java/com/acme/client/%[3]sClient.java", Text: `package com.acme.client;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestTemplate;

@Component
public class %[3]sClient {
    private final RestTemplate rest = new RestTemplate();
%[4]s}
`},
	configured: "    @Value(\"${%[1]s}\")\n    private String base;\n",
	literal:    "    private final String base = \"%[1]s\";\n",
	call: `
    public String send%[5]d(String id) {
        return rest.exchange(base + "%[4]s", HttpMethod.%[1]s, null, String.class, id).getBody();
    }
`,
	routeID: "{id}", callID: "{id}",
	source: File{Path: "src/main/java/com/acme/%[5]s/%[3]s.java", Text: `package com.acme;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

public class %[3]s {
    private static final Logger LOG = LoggerFactory.getLogger(%[3]s.class);
%[4]s}
`},
	logic: []string{`
    /** Works out the total of a %[2]s from its open %[4]s. */
    public BigDecimal %[1]s%[3]s%[5]d(%[3]s %[2]s, List<Item> %[4]s) {
        if (%[4]s.isEmpty()) {
            throw new IllegalArgumentException("a %[2]s needs %[4]s");
        }
        LOG.debug("Going to %[1]s {} with {} items", %[2]s.getId(), %[4]s.size());
        return %[4]s.stream().filter(Item::isOpen).map(Item::getAmount).reduce(BigDecimal.ZERO, BigDecimal::add);
    }
`, `
    private String %[2]s%[5]d;

    public Optional<String> get%[3]s%[5]d() {
        return Optional.ofNullable(%[2]s%[5]d);
    }

    public void set%[3]s%[5]d(String %[2]s) {
        this.%[2]s%[5]d = %[2]s;
    }
`},
	test: File{Path: "src/test/java/com/acme/%[5]s/%[3]sTest.java",
		Text: "package com.acme;\n\nimport org.junit.jupiter.api.Test;\n\nclass %[3]sTest {%[4]s}\n"},
	check: `
    @Test
    void can%[3]s%[5]d() {
        assertEquals(2, subject.%[1]s%[3]s(fixtures.%[4]s()).intValue());
    }
`,
	ignore: "target/\n*.class\n*.jar\n*.log\n.idea/\n*.iml\n.settings/\n.classpath\n!.mvn/wrapper/maven-wrapper.jar\n",
}
