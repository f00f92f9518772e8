package synth

var fastAPI = stack{
	fixed: []File{
		{Path: "requirements.txt", Text: "fastapi==0.115.0\nrequests==2.32.3\nuvicorn==0.31.0\n%[4]s"},
		{Path: "Dockerfile", Text: "FROM python:3.12\nCOPY . .\nEXPOSE 8080\nCMD [\"uvicorn\", \"app.main:app\", \"--port\", \"8080\"]\n"},
		{Path: "app/main.py",
			Text: "from fastapi import FastAPI\n\nfrom app.routes import router\n\napp = FastAPI()\napp.include_router(router)\n"},
	},
	routes: File{Path: "app/routes.py", Text: "from fastapi import APIRouter\n\nfrom app import flows\n\nrouter = APIRouter()\n%[4]s"},
	route: `

@router.%[3]s("%[4]s")
async def handle_%[5]d(id: str = ""):
%[6]s    return {"id": id, "status": "open", "total": %[5]d}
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
	chains: &chainForms{
		file:  File{Path: "app/flows.py", Text: "import logging\n\n%[4]s"},
		use:   "from app.clients import %[1]s\n",
		start: "    flows.step_%[1]d_%[2]d(id)\n",
		step:  "\n\ndef step_%[1]d_%[2]d(id):\n    step_%[1]d_%[3]d(id)\n",
		read:  "\n\ndef step_%[1]d_%[2]d(id):\n    body = %[4]s.send_%[1]d(id)\n    if not body[\"%[5]s\"]:\n        raise ValueError(id)\n",
	},
	library: &libraryForms{
		suffix: "-py",
		files: []File{
			{Path: "%[2]s/__init__.py", Text: "import requests\n%[4]s"},
			{Path: "pyproject.toml", Text: "[project]\nname = \"%[1]s\"\nversion = \"1.0.0\"\ndependencies = [\"requests\"]\n"},
		},
		export:     "\n\ndef request_%[5]d(base, id):\n    return requests.%[3]s(f\"{base}%[4]s\", timeout=5).json()\n",
		dependency: "%[1]s==1.0.0\n",
		client:     "import %[2]s as kit\n\n",
		call:       "\n\ndef send_%[1]d(id):\n    return kit.request_%[2]d(BASE, id)\n",
	},
}
