package dev.preflab.labelling.server;

import dev.preflab.labelling.views.Media;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.ByteRange;
import org.eclipse.jetty.util.IO;

/** Serves the page's files from the jar, and the media that the views have named. */
final class Assets {
  private static final Pattern FILE_NAME = Pattern.compile("[a-z-]+\\.(html|css|js|svg)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

  private final PageContent content;

  Assets(PageContent content) {
    this.content = content;
  }

  void page(Context request) throws IOException {
    if (request.path().endsWith("/")) {
      send(request, "index.html");
    } else {
      // The page's links are relative, so they need the slash.
      request.redirect(request.pathParam("token") + "/");
    }
  }

  void file(Context request) throws IOException {
    send(request, request.pathParam("name"));
  }

  void scenes(Context request) {
    request.contentType("text/javascript; charset=utf-8").result(content.scenes());
  }

  private static void send(Context request, String name) throws IOException {
    Matcher parts = FILE_NAME.matcher(name);
    try (InputStream file = parts.matches() ? Assets.class.getResourceAsStream(name) : null) {
      if (file == null) {
        throw new NotFoundResponse("no such file");
      }
      request
          .contentType(TYPES.get(parts.group(1)) + "; charset=utf-8")
          .result(file.readAllBytes());
    }
  }

  void media(Context request) throws IOException {
    Media media =
        content
            .views()
            .media(request.pathParam("name"))
            .orElseThrow(() -> new NotFoundResponse("no such media"));
    switch (media) {
      case Media.Bytes(String type, byte[] bytes) -> request.contentType(type).result(bytes);
      case Media.File(String type, Path path) -> sendRange(request.contentType(type), path);
    }
  }

  /** Javalin's own method sends more than the range that was asked for. */
  private static void sendRange(Context request, Path path) throws IOException {
    long size = Files.size(path);
    String header = request.header("Range");
    List<ByteRange> ranges = header == null ? List.of() : ByteRange.parse(List.of(header), size);
    if (header != null && ranges.isEmpty()) {
      request
          .status(HttpStatus.RANGE_NOT_SATISFIABLE)
          .header("Content-Range", ByteRange.toNonSatisfiableHeaderValue(size));
      return;
    }
    ByteRange range = ranges.size() == 1 ? ranges.getFirst() : new ByteRange(0, size - 1);
    if (ranges.size() == 1) {
      request.status(HttpStatus.PARTIAL_CONTENT).header("Content-Range", range.toHeaderValue(size));
    }
    request.header("Accept-Ranges", "bytes").res().setContentLengthLong(range.getLength());
    try (InputStream file = Files.newInputStream(path)) {
      file.skipNBytes(range.first());
      IO.copy(file, request.res().getOutputStream(), range.getLength());
    }
  }
}
