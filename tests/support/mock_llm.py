"""An OpenAI-compatible server on a free loopback port."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def mock_llm():
    """Gives the last legal answer, once the statuses or other faults in `faults` are used up."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            mock.requests.append((self.path, self.headers["Authorization"], request))
            mock.times.append(time.monotonic())
            fault = mock.faults.pop(0) if mock.faults else None
            if fault == "silence":
                return time.sleep(1.2)
            answers = request["response_format"]["json_schema"]["schema"]["properties"]["answer"]["enum"]
            content = "Well..." if fault in ("chatter", "length") else json.dumps({"answer": answers[-1]})
            reply = {"choices": [{"message": {"content": content}, "finish_reason": fault}]} | mock.error
            self.send_response(fault if isinstance(fault, int) else 200)
            self.send_header("Retry-After", mock.retry_after)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.requests, mock.times, mock.faults = [], [], []
        mock.error, mock.retry_after = {"error": {"message": "no such model"}}, "0"
        threading.Thread(target=mock.serve_forever, args=[0.01]).start()
        yield mock
        mock.shutdown()
