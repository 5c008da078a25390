package atlas.agents.providers;

import atlas.platform.Environment;
import atlas.platform.Network;
import atlas.platform.Outbound;
import java.net.URL;
import java.util.Optional;

/** Where a provider is and the key to it. Both come from the environment alone, never from a repository. */
record Endpoint(String url, Optional<String> key, Outbound outbound) {
    static Endpoint of(Provider provider, Environment environment) {
        Optional<String> key = provider.key(environment);
        if (key.filter(value -> !value.matches("[!-~]+")).isPresent()) {
            throw Network.unusable(provider.keyVariable(), "It holds a space or a character that no key has.");
        }
        String given = environment.get(provider.urlVariable).orElse(provider.usualUrl);
        String url = provider.complete(given.strip().replaceAll("/+$", ""));
        URL address = Network.address(url, provider.urlVariable);
        return new Endpoint(url, key, Outbound.to(address, environment));
    }

    @Override
    public String toString() {
        return url;
    }
}
