"""The page of `knaves serve`, with a worker in the place of its socket, and what a home screen needs to install it."""

import json
import re
import tempfile
from collections.abc import Mapping
from html import escape
from pathlib import Path

from tools import CHECKOUT

from static_site.python_files import Files, files_under, write_files
from static_site.toolchain import Toolchain

PAGE = CHECKOUT / "knaves" / "ui" / "web" / "page"
SCRIPTS = CHECKOUT / "knaves" / "ui" / "worker" / "scripts"
NAME = "Knaves"
DESCRIPTION = "Play, learn and analyse the card games Knaves, Toepen and A Knight."
ICON_SIZES = (180, 192, 512)  # The first is for iPhones.
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'"
_DRAW_ICON = """
const { Resvg } = require("@resvg/resvg-js");
const [source, target, size, background] = process.argv.slice(1);
const options = { fitTo: { mode: "width", value: Number(size) }, background, font: { loadSystemFonts: false } };
fs.writeFileSync(target, new Resvg(fs.readFileSync(source), options).render().asPng());
"""


def bundle(tools: Toolchain, entry: Path, constants: Mapping[str, object], *options: str) -> bytes:
    """A script with all that it imports, since each further request delays the start. See constants.d.ts."""
    with tempfile.TemporaryDirectory() as name:
        definitions = Path(name, "constants.js")
        definitions.write_text(
            "".join(f"export const {key} = {json.dumps(value)};" for key, value in constants.items())
        )
        return _esbuild(tools, entry, "--bundle", f"--inject:{definitions}", *options)


def _esbuild(tools: Toolchain, entry: Path, *options: str) -> bytes:
    return tools.run("node", tools.node_modules / "esbuild" / "bin" / "esbuild", entry, "--minify", *options).encode()


def page_files(tools: Toolchain, constants: Mapping[str, object]) -> Files:
    """All but index.html."""
    own = files_under(PAGE)
    files = {name: content for name, content in own.items() if not name.endswith((".js", ".ts", ".html"))}
    files |= {name: _esbuild(tools, PAGE / name) for name in files if name.endswith(".css")}
    with tempfile.TemporaryDirectory() as name:
        page, scripts = (Path(name, folder.relative_to(CHECKOUT)) for folder in (PAGE, SCRIPTS))
        write_files(scripts, files_under(SCRIPTS))
        write_files(page, own | {"socket.js": f"export * from {json.dumps(str(scripts / 'line.js'))};".encode()})
        files["main.js"] = bundle(tools, page / "main.js", constants, "--format=esm")
    return files | {worker: bundle(tools, SCRIPTS / worker, constants) for worker in ("table.js", "thinker.js")}


def index_html(page_folder: str) -> bytes:
    html = (PAGE / "index.html").read_text(encoding="utf-8")
    html = re.sub(r'\b(href|src)="([\w.-]+)"', rf'\1="{page_folder}\2"', html)
    head = f"""
    <meta http-equiv="Content-Security-Policy" content="{_POLICY}">
    <meta name="description" content="{escape(DESCRIPTION)}">
    <link rel="manifest" href="manifest.webmanifest">
    <link rel="apple-touch-icon" href="icon-{ICON_SIZES[0]}.png">
    <link rel="license" href="notices.txt">"""
    start, charset, rest = html.partition('<meta charset="utf-8">')
    return (start + charset + head + rest).encode()


def home_screen_files(tools: Toolchain) -> Files:
    colour = re.findall(r'name="theme-color" content="(.+?)"', (PAGE / "index.html").read_text(encoding="utf-8"))[0]
    manifest = {
        "name": NAME,
        "short_name": NAME,
        "description": DESCRIPTION,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": colour,
        "theme_color": colour,
        "icons": [{"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"} for size in ICON_SIZES],
    }
    with tempfile.TemporaryDirectory() as name:
        for size in ICON_SIZES:
            # An iPhone rounds the corners itself, and paints what is transparent black.
            background = colour if size == ICON_SIZES[0] else "transparent"
            arguments = (PAGE / "icon.svg", Path(name, f"icon-{size}.png"), str(size), background)
            tools.run("node", "-e", _DRAW_ICON, *arguments, cwd=tools.node_modules.parent)
        return files_under(Path(name)) | {"manifest.webmanifest": json.dumps(manifest, indent=1).encode()}
