extension Environment {
    /// Whether the locale's characters are UTF-8. It goes by name, since a static program cannot load a locale.
    package var hasUnicodeLocale: Bool {
        let locale: String = self["LC_ALL"] ?? self["LC_CTYPE"] ?? self["LANG"] ?? "C"
        return locale.lowercased().split { $0 == "." || $0 == "@" }.contains { $0 == "utf-8" || $0 == "utf8" }
    }
}
