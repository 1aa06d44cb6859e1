package dev.preflab.labelling.server;

import dev.preflab.core.BadInputException;
import dev.preflab.labelling.desk.Desk;
import dev.preflab.labelling.desk.Refusal;
import dev.preflab.session.log.StoreException;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/**
 * Serves a desk to browsers and scripts. The token is the first part of the page's path, so the
 * page's own links carry it and no cookie is shared with other servers on the same host.
 */
public final class PageServer implements AutoCloseable {
  private static final int MAX_BODY_BYTES = 16_384;

  private static final Map<String, String> HEADERS =
      Map.of(
          // A notebook may frame the page. No other site can, as it lacks the token in the address.
          "Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'",
          "Cross-Origin-Resource-Policy", "same-origin",
          "Referrer-Policy", "same-origin",
          "X-Content-Type-Options", "nosniff",
          "Cache-Control", "no-store");

  private final Javalin javalin;
  private final String url;

  /** Starts listening, or throws {@link BadInputException} if the address cannot be had. */
  public PageServer(Address address, String token, Desk desk, PageContent content) {
    InetAddress bound = resolve(address.host());
    var gate = new Gate(address, bound, token);
    String instance = UUID.randomUUID().toString();
    javalin =
        Javalin.create(
            config -> {
              config.startup.showJavalinBanner = false;
              config.startup.startupWatcherEnabled = false;
              config.http.maxRequestSize = MAX_BODY_BYTES;
              config.http.compressionStrategy = CompressionStrategy.NONE;
              config.routes.before(
                  request -> {
                    HEADERS.forEach(request::header);
                    request.header("Preflab-Instance", instance);
                    gate.checkSite(request);
                  });
              routeApi(config.routes, gate, new Api(desk, content));
              routeAssets(config.routes, gate, new Assets(content));
              routeErrors(config.routes);
            });
    try {
      javalin.start(bound.getHostAddress(), address.port());
    } catch (JavalinException e) {
      throw cannotListen(address, e);
    }
    url = "http://%s:%d/%s/".formatted(gate.ownName(), javalin.port(), token);
  }

  private static InetAddress resolve(String host) {
    try {
      return InetAddress.getByName(host);
    } catch (UnknownHostException e) {
      throw new BadInputException("cannot listen on '" + host + "': no such host", e);
    }
  }

  private static BadInputException cannotListen(Address address, Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return new BadInputException(
        "cannot listen on port %d of %s: %s; choose another with --port (0 picks a free one)"
            .formatted(address.port(), address.host(), cause.getMessage()),
        failure);
  }

  private static void routeApi(RoutesConfig routes, Gate gate, Api api) {
    for (String root : List.of("/api/", "/{token}/api/")) {
      routes.get(root + "setup", guarded(gate::checkBearer, api::setup));
      routes.get(root + "question", guarded(gate::checkBearer, api::question));
      routes.get(root + "status", guarded(gate::checkBearer, api::status));
      routes.get(root + "review", guarded(gate::checkBearer, api::review));
      routes.get(root + "answers", guarded(gate::checkBearer, api::answers));
      routes.post(root + "replay", guarded(gate::checkBearer, api::replay));
      routes.post(root + "change", guarded(gate::checkBearer, api::change));
      routes.post(root + "rename", guarded(gate::checkBearer, api::rename));
      routes.post(root + "guide", guarded(gate::checkBearer, api::guide));
      routes.post(root + "answer", guarded(gate::checkBearer, api::answer));
      routes.post(root + "undo", guarded(gate::checkBearer, api::undo));
      routes.post(root + "leave", guarded(gate::checkBearer, api::leave));
    }
  }

  private static void routeAssets(RoutesConfig routes, Gate gate, Assets assets) {
    routes.get("/", gate::checkPath);
    routes.get("/{token}", guarded(gate::checkPath, assets::page));
    routes.get("/{token}/scenes.js", guarded(gate::checkPath, assets::scenes));
    routes.get("/{token}/{name}", guarded(gate::checkPath, assets::file));
    routes.get("/{token}/media/{name}", guarded(gate::checkPath, assets::media));
  }

  private static Handler guarded(Handler check, Handler handler) {
    return request -> {
      check.handle(request);
      handler.handle(request);
    };
  }

  private static void routeErrors(RoutesConfig routes) {
    routes.exception(
        HttpResponseException.class,
        (e, call) -> fail(call, HttpStatus.forStatus(e.getStatus()), e));
    routes.exception(BadInputException.class, (e, call) -> fail(call, HttpStatus.BAD_REQUEST, e));
    routes.exception(
        StoreException.class, (e, call) -> fail(call, HttpStatus.INSUFFICIENT_STORAGE, e));
    routes.exception(
        Refusal.class,
        (e, call) ->
            fail(
                call,
                e.reason() == Refusal.Reason.CONFLICT ? HttpStatus.CONFLICT : HttpStatus.NOT_FOUND,
                e));
    routes.exception(Exception.class, (e, call) -> fail(call, HttpStatus.INTERNAL_SERVER_ERROR, e));
  }

  private static void fail(Context call, HttpStatus status, Exception cause) {
    Api.reply(
        call.status(status),
        Map.of("error", Objects.requireNonNullElse(cause.getMessage(), cause.toString())));
  }

  /** Returns the page's address, with its token. The API lies below it. */
  public String url() {
    return url;
  }

  @Override
  public void close() {
    javalin.stop();
  }
}
