package dev.preflab.api;

/**
 * A labelling page that is being served.
 *
 * @param url holds the token, which admits raters
 * @param out the folder that the answers go to
 */
public record Served(String url, String token, String out) {}
