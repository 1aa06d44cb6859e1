package dev.preflab.labelling.server;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.UnauthorizedResponse;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides which requests are let in. */
final class Gate {
  private static final Pattern PORT = Pattern.compile(":\\d*$");
  private static final Pattern IP_ADDRESS = Pattern.compile("\\d+(\\.\\d+){3}|\\[[0-9a-f:.]+]");
  private static final String BEARER = "Bearer ";

  private final byte[] token;
  private final boolean loopback;
  private final Set<String> names = new HashSet<>(List.of("localhost", "127.0.0.1", "[::1]"));
  private final String ownName;

  Gate(Address address, InetAddress bound, String token) {
    this.token = token.getBytes(StandardCharsets.UTF_8);
    loopback = bound.isLoopbackAddress();
    String host = bound.isAnyLocalAddress() ? machineName() : address.host();
    ownName = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
    Stream.concat(Stream.of(ownName), address.otherNames().stream())
        .map(Gate::withoutPort)
        .forEach(names::add);
  }

  private static String machineName() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException _) {
      return "localhost";
    }
  }

  private static String withoutPort(String authority) {
    return PORT.matcher(authority.toLowerCase(Locale.ROOT)).replaceFirst("");
  }

  /** Returns the host for the address that raters are given. */
  String ownName() {
    return ownName;
  }

  /**
   * Keeps other sites out. The port is not checked, since a forwarded one has another number; nor,
   * on a network, is a numeric address, which no site can rebind to this machine.
   */
  void checkSite(Context request) {
    String host = Objects.requireNonNullElse(request.header("Host"), "");
    String name = withoutPort(host);
    if (!names.contains(name) && (loopback || !IP_ADDRESS.matcher(name).matches())) {
      throw new ForbiddenResponse(
          "this server does not answer to that host name; start it with --allow-host NAME");
    }
    String origin = request.header("Origin");
    if (origin != null
        && !origin.equalsIgnoreCase("http://" + host)
        && !origin.equalsIgnoreCase("https://" + host)) {
      throw new ForbiddenResponse("requests from other sites are refused");
    }
  }

  /** Admits a call to the API. */
  void checkBearer(Context request) {
    String header = Objects.requireNonNullElse(request.header("Authorization"), "");
    if (!header.regionMatches(true, 0, BEARER, 0, BEARER.length())
        || !isToken(header.substring(BEARER.length()))) {
      request.header("WWW-Authenticate", "Bearer");
      throw new UnauthorizedResponse(
          "send the header 'Authorization: Bearer TOKEN' with the token that preflab printed");
    }
  }

  /** Admits a request for the page or its media, to which a browser adds no header. */
  void checkPath(Context request) {
    if (!isToken(request.pathParamMap().getOrDefault("token", ""))) {
      throw new UnauthorizedResponse("open the whole address that preflab printed, with its token");
    }
  }

  private boolean isToken(String given) {
    return MessageDigest.isEqual(token, given.strip().getBytes(StandardCharsets.UTF_8));
  }
}
