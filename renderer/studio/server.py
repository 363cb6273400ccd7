"""The studio's web server. Only its own page, on this machine, can use it."""

import logging
import secrets
import socket
from collections.abc import Callable
from contextlib import ExitStack
from http.client import HTTP_PORT
from pathlib import Path
from typing import TypeVar
from uuid import UUID

import msgspec
from flask import Blueprint, Flask, Response, abort, request, send_from_directory
from flask.typing import ResponseReturnValue as Reply
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from renderer import limits
from renderer.errors import DesignError, option
from renderer.floor.layout import STARTS
from renderer.floor.lays import LAYS
from renderer.ledger import digest
from renderer.studio import jobs, pictures, protocol
from renderer.studio.downloads import download as download_of
from renderer.studio.drafts import Drafts, Keep, Mark
from renderer.studio.folder import ConflictError, Folder
from renderer.studio.uploads import Upload, Uploads, kind_of
from renderer.studio.worker import Worker

T = TypeVar("T")

_HERE = Path(__file__).parent
_LOOPBACK = "127.0.0.1"
_THREADS = 16  # each tab may have a download and a view waiting, and a save must still get by
_REQUEST_BYTES = 3 * limits.FILE_BYTES  # JSON may spell a character at more length
_UPLOAD_BYTES = 40_000_000
_VIEW_SECONDS, _DOWNLOAD_SECONDS = 5, 60
_SHAPES = "█◴◷◵◶◢◣◤◥◜◝◟◞●○◆◇■□◖◗▲▼◀▶▀▄▌▐▘▚▒/\\╳─│┼┌┐└┘╭╮╰╯═║bdpqo*"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows' registry can say otherwise


def serve(folder: Folder, port: int | None, on_ready: Callable[[str], None]) -> None:
    """Until interrupted. `on_ready` is given the address to open."""
    with ExitStack() as cleanup:
        listener = cleanup.enter_context(_listener(folder, port))
        port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
        views, downloads = (Worker(s, jobs.__name__) for s in (_VIEW_SECONDS, _DOWNLOAD_SECONDS))
        cleanup.callback(views.stop)
        cleanup.callback(downloads.stop)
        app = _guarded_app(port)
        app.register_blueprint(_routes(folder, views, downloads), url_prefix=f"/{token}")
        app.register_blueprint(_picture_routes(folder, downloads), url_prefix=f"/{token}")
        app.register_blueprint(_draft_routes(Drafts(folder.root)), url_prefix=f"/{token}")
        logging.getLogger("waitress").setLevel(logging.ERROR)
        server = create_server(
            app,
            sockets=[listener],
            threads=_THREADS,
            max_request_body_size=_UPLOAD_BYTES + 1,
            # Or a large photograph would pass through a temporary file.
            inbuf_overflow=_UPLOAD_BYTES + 1,
            outbuf_overflow=_UPLOAD_BYTES,
        )
        on_ready(f"http://{_LOOPBACK}:{port}/{token}/")
        server.run()


def _listener(folder: Folder, port: int | None) -> socket.socket:
    """A folder keeps its port, so that tabs left open can find the next studio."""
    own = 20_000 + int(digest(bytes(folder.root)), 16) % 10_000
    for each in range(own, own + 20) if port is None else [port]:
        try:
            return socket.create_server((_LOOPBACK, each))
        except OSError as error:
            cause = error.strerror
    with option("port"):
        raise DesignError(f"{each} cannot be used: {cause}; give another, or 0 for any")


def _guarded_app(port: int) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    hosts = [f"{_LOOPBACK}:{port}", f"localhost:{port}"]
    if port == HTTP_PORT:  # browsers leave it out
        hosts += [_LOOPBACK, "localhost"]

    @app.before_request
    def refuse_strangers() -> None:
        """Another site can send a browser here, or point its own name at this machine."""
        host = request.headers.get("Host")
        is_ours = (
            host in hosts and request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        )
        if not is_ours or request.url_rule is None:  # every address holds the token
            abort(403, "open the address that bdpq studio printed")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(DesignError)
    def explain(error: DesignError) -> Reply:
        cause = f"{error.file}: {error.cause}" if error.file and not error.line else None
        status = 409 if isinstance(error, ConflictError) else 422
        return jobs.mistake(error) | ({"cause": cause} if cause else {}), status

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> Reply:
        if error.code == 403 and "text/html" in request.headers.get("Accept", ""):
            return (_HERE / "page/closed.html").read_text("utf-8"), 403
        return {"cause": error.description}, error.code or 400

    return app


def _body(kind: type[T]) -> T:
    if len(request.get_data()) > _REQUEST_BYTES:
        abort(413, "that is too large for the studio")
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        abort(400, str(error))


def _placed(asked: protocol.Request, folder: Folder) -> protocol.Request:
    """Say where a design's files are. The page has no say in that."""
    beside = str(folder.beside(asked.file))
    return msgspec.structs.replace(asked, folder=beside, pigments=str(folder.pigments or ""))


def _picture_routes(folder: Folder, worker: Worker) -> Blueprint:
    routes = Blueprint("pictures", __name__)
    uploads = Uploads()

    def taking() -> tuple[protocol.Taking, Upload]:
        asked = _body(protocol.Taking)
        placed = msgspec.structs.replace(asked, design=_placed(asked.design, folder))
        return placed, uploads.find(asked.upload)

    @routes.post("/upload")
    def upload() -> Reply:
        data = request.get_data()
        kind = kind_of(data)
        preview = worker.run(pictures.preview_of, data) if kind == "photograph" else b""
        name = folder.free_picture_name(
            request.args.get("design", ""), request.args.get("name", "")
        )
        return {"upload": uploads.keep(Upload(data, preview)), "kind": kind, "copy": name}

    @routes.get("/upload/<name>")
    def preview(name: str) -> Reply:
        return Response(uploads.find(name).preview, mimetype="image/jpeg")

    @routes.post("/drawing")
    def drawing() -> Reply:
        asked, picture = taking()
        return worker.run(pictures.drawing, asked, picture.data)

    @routes.post("/corners")
    def corners() -> Reply:
        asked, picture = taking()
        return worker.run(pictures.corners_in, asked, picture.preview)

    @routes.post("/trace")
    def trace() -> Reply:
        asked, picture = taking()
        return worker.run(pictures.traced, asked, picture.data)

    @routes.post("/copy")
    def copy() -> Reply:
        asked, picture = taking()
        folder.add_picture(
            asked.design.file, asked.name, worker.run(pictures.straightened, asked, picture.data)
        )
        return {"keys": {"picture": asked.name, "symmetry": "none"}}

    @routes.post("/scene")
    def scene() -> Reply:
        asked = _body(protocol.Scene)
        asked = msgspec.structs.replace(asked, design=_placed(asked.design, folder))
        picture = uploads.find(asked.upload) if asked.upload else Upload(b"")
        data = worker.run(
            pictures.scene, asked, picture.data if asked.is_download else picture.preview
        )
        return Response(data, mimetype="image/png" if data.startswith(b"\x89PNG") else "image/jpeg")

    return routes


def _draft_routes(drafts: Drafts) -> Blueprint:
    routes = Blueprint("drafts", __name__)

    @routes.get("/drafts")
    def offered() -> Reply:
        return [msgspec.to_builtins(draft) for draft in drafts.offered()]

    @routes.get("/draft/<uuid:draft_id>")
    def find(draft_id: UUID) -> Reply:
        return {"draft": msgspec.to_builtins(drafts.find(str(draft_id)))}

    @routes.post("/draft")
    def keep() -> Reply:
        drafts.keep(_body(Keep))
        return {}

    @routes.post("/shelve")
    def shelve() -> Reply:
        drafts.shelve(_body(Mark))
        return {}

    return routes


def _routes(folder: Folder, views: Worker, downloads: Worker) -> Blueprint:
    routes = Blueprint("studio", __name__)

    @routes.get("/")
    @routes.get("/page/<name>")
    def page(name: str = "index.html") -> Reply:
        return send_from_directory(_HERE / "page", name, mimetype=_TYPES.get(Path(name).suffix))

    @routes.get("/font")
    def font() -> Reply:
        from renderer.faces.font import BUNDLED

        return send_from_directory(BUNDLED.parent, BUNDLED.name, mimetype="font/ttf")

    @routes.get("/setup")
    def setup() -> Reply:
        starters = sorted((_HERE / "starters").glob("*.toml"))
        return {
            "folder": digest(bytes(folder.root)),
            "first": folder.first,
            "first_text": folder.first_text,
            "starters": {path.stem: path.read_text("utf-8") for path in starters},
            "shapes": views.run(jobs.brushes, _SHAPES),
            "samples": views.run(jobs.samples),
            "choices": {"lay": LAYS, "start": STARTS},
            "upload_bytes": _UPLOAD_BYTES,
        }

    @routes.get("/alive")
    def alive() -> Reply:
        return {}

    @routes.get("/files")
    def files() -> Reply:
        return folder.names()

    @routes.get("/file")
    def read() -> Reply:
        stored = folder.read(request.args.get("name", ""))
        is_known = stored.version == request.args.get("version")
        return {"text": None if is_known else stored.text, "version": stored.version}

    @routes.post("/file")
    def write() -> Reply:
        saved = _body(protocol.Save)
        return {"version": folder.write(saved.name, saved.text, saved.version).version}

    @routes.post("/view")
    def view() -> Reply:
        return views.run(jobs.answer, _placed(_body(protocol.Request), folder))

    @routes.post("/brush")
    def brush() -> Reply:
        return views.run(jobs.brush, _body(protocol.Brush))

    @routes.post("/download/<kind>")
    def download(kind: str) -> Reply:
        data = downloads.run(download_of, _placed(_body(protocol.Request), folder), kind)
        return Response(data, mimetype="application/octet-stream")

    return routes
