package synth

var fastAPI = stack{
	fixed: []File{
		{Path: "requirements.txt", Text: "fastapi==0.115.0\nrequests==2.32.3\nuvicorn==0.31.0\n"},
		{Path: "Dockerfile", Text: "FROM python:3.12\nCOPY . .\nEXPOSE 8080\nCMD [\"uvicorn\", \"app.main:app\", \"--port\", \"8080\"]\n"},
		{Path: "app/main.py",
			Text: "from fastapi import FastAPI\n\nfrom app.routes import router\n\napp = FastAPI()\napp.include_router(router)\n"},
	},
	routes: File{Path: "app/routes.py", Text: "from fastapi import APIRouter\n\nrouter = APIRouter()\n%[4]s"},
	route: `

@router.%[3]s("%[4]s")
async def handle_%[5]d(id: str = ""):
    return {"id": id}
`,
	client:     File{Path: "app/clients/%[2]s.py", Text: "import os\n\nimport requests\n\n%[4]s"},
	configured: "BASE = os.environ[\"%[1]s\"]\n",
	literal:    "BASE = \"%[1]s\"\n",
	call: `

def send_%[5]d(id):
    response = requests.%[3]s(f"{BASE}%[4]s", timeout=5)
    response.raise_for_status()
    return response.json()
`,
	routeID: "{id}", callID: "{id}",
	source: File{Path: "app/%[5]s/%[2]s.py",
		Text: "import logging\nfrom dataclasses import dataclass\nfrom decimal import Decimal\n\nlog = logging.getLogger(__name__)\n%[4]s"},
	logic: []string{`

def %[1]s_%[2]s_%[5]d(%[2]s, rate=Decimal(1)):
    """Work out the total of a %[2]s from its open %[4]s."""
    %[4]s = [item for item in %[2]s.items if item.get("status") != "closed"]
    if not %[4]s:
        raise ValueError(f"%[2]s {%[2]s.id} needs %[4]s")
    log.debug("about to %[1]s %%d items", len(%[4]s))
    return sum(item["amount"] * rate for item in %[4]s)
`, `

@dataclass(frozen=True)
class %[3]s%[5]d:
    name: str
    %[4]s: tuple = ()

    def %[1]s(self, limit=10):
        # The newest come first.
        return sorted(self.%[4]s, reverse=True)[:limit]
`},
	test:   File{Path: "tests/%[5]s/test_%[2]s.py", Text: "import pytest\n%[4]s"},
	check:  "\n\ndef test_%[1]s_%[2]s_%[5]d(subject, %[4]s):\n    assert subject.%[1]s(%[4]s) == pytest.approx(2)\n",
	ignore: "__pycache__/\n*.py[cod]\n.venv/\n.pytest_cache/\n*.egg-info/\ndist/\nhtmlcov/\n.coverage\n",
}
