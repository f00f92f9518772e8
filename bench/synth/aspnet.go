package synth

var aspNet = stack{
	fixed: []File{
		{Path: "%[1]s.csproj",
			Text: "<Project Sdk=\"Microsoft.NET.Sdk.Web\">\n  <PropertyGroup>\n" +
				"    <TargetFramework>net8.0</TargetFramework>\n  </PropertyGroup>\n</Project>\n"},
		{Path: "Dockerfile", Text: "FROM mcr.microsoft.com/dotnet/aspnet:8.0\nCOPY out .\nEXPOSE 8080\nENTRYPOINT [\"dotnet\", \"%[1]s.dll\"]\n"},
		{Path: "appsettings.json", Text: "{\n  \"Logging\": { \"LogLevel\": { \"Default\": \"Information\" } },\n  \"AllowedHosts\": \"*\"\n}\n"},
		{Path: "Program.cs", Text: `var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers();
builder.Services.AddHttpClient();

var app = builder.Build();
app.MapControllers();
app.Run();
`},
	},
	routes: File{Path: "Controllers/ApiController.cs", Text: `using Microsoft.AspNetCore.Mvc;

namespace Acme.Controllers;

[ApiController]
public class ApiController : ControllerBase
{%[4]s}
`},
	route: `
    [Http%[2]s("%[4]s")]
    public IActionResult Handle%[5]d(string? id) => Ok(new { id, status = "open", total = %[5]d });
`,
	client: File{Path: "Clients/%[3]sClient.cs",
		Text: "using System.Net.Http;\n\nnamespace Acme.Clients;\n\npublic class %[3]sClient(HttpClient http)\n{\n%[4]s}\n"},
	configured: "    private readonly string _base = Environment.GetEnvironmentVariable(\"%[1]s\");\n",
	literal:    "    private readonly string _base = \"%[1]s\";\n",
	call: `
    public async Task<string> Send%[5]d(string id)
    {
        var response = await http.SendAsync(new HttpRequestMessage(HttpMethod.%[2]s, $"{_base}%[4]s"));
        return await response.Content.ReadAsStringAsync();
    }
`,
	routeID: "{id}", callID: "{id}",
	source: File{
		Path: "Domain/%[5]s/%[3]s.cs",
		Text: "using System.Linq;\nusing Microsoft.Extensions.Logging;\n\nnamespace Acme.Domain;\n" +
			"\npublic class %[3]s(ILogger<%[3]s> logger)\n{%[4]s}\n",
	},
	logic: []string{`
    /// <summary>Works out the total of a %[2]s from its open %[4]s.</summary>
    public decimal Total%[3]s%[5]d(%[3]s %[2]s, IReadOnlyList<Item> %[4]s)
    {
        if (%[4]s.Count == 0)
        {
            throw new ArgumentException($"%[3]s {%[2]s.Id} needs %[4]s", nameof(%[4]s));
        }
        logger.LogDebug("Going to %[1]s {Count} items", %[4]s.Count);
        return %[4]s.Where(item => item.IsOpen).Sum(item => item.Amount);
    }
`, `
    [Required]
    public string %[3]s%[5]d { get; set; } = string.Empty;
`},
	test: File{Path: "Tests/%[5]s/%[3]sTests.cs", Text: "using Xunit;\n\nnamespace Acme.Tests;\n\npublic class %[3]sTests\n{%[4]s}\n"},
	check: `
    [Fact]
    public void Can%[3]s%[5]d() => Assert.Equal(2, Subject.Total%[3]s(Samples.Get("%[4]s")));
`,
	ignore: "[Bb]in/\n[Oo]bj/\n[Dd]ebug/\n[Rr]elease/\n.vs/\n*.user\n*.suo\n*.nupkg\n**/[Pp]ackages/*\n[Tt]est[Rr]esult*/\n",
}
