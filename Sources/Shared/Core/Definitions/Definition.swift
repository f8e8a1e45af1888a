/// The keys that a slider was given. Most sliders have few, so they are kept as a short list of spellings.
package struct Definition: Hashable, Sendable {
    /// One key and its value. In a `define`, an empty value puts the key back to its default.
    package struct Setting: Hashable, Sendable {
        package let key: DefinitionKey
        package let value: String

        package init(_ key: DefinitionKey, parsing word: String) throws(Refusal) {
            do {
                self.init(key, unchecked: word.isEmpty ? word : try key.spec.kind.standardized(word))
            } catch {
                throw error.about(key.name)
            }
        }

        /// For values that the daemon has checked, or will.
        package init(_ key: DefinitionKey, unchecked value: String) {
            self.key = key
            self.value = value
        }

        /// Byte for byte: two spellings of an accented label are different labels.
        package static func == (left: Setting, right: Setting) -> Bool {
            left.key == right.key && left.value.utf8.elementsEqual(right.value.utf8)
        }
    }

    /// In the order of the keys, and none of them empty.
    package private(set) var settings: [Setting] = []

    package init(_ settings: [Setting] = []) { apply(settings) }

    package subscript(key: DefinitionKey) -> String? {
        settings.indices.first { settings[$0].key == key }.map { settings[$0].value }
    }

    package mutating func apply(_ changes: [Setting]) {
        for change in changes {
            settings.removeAll { $0.key == change.key }
            guard !change.value.isEmpty else { continue }
            settings.insert(change, at: settings.firstIndex { $0.key > change.key } ?? settings.count)
        }
    }

    package var style: SliderStyle { self[.style].map(SliderStyle.init(rawValue:)) ?? .thumb }
    package var tracking: Tracking { self[.tracking].map(Tracking.init(rawValue:)) ?? .translation }
    package var unmuting: Unmuting { self[.unmute].map(Unmuting.init(rawValue:)) ?? .any }
    package var direction: SliderDirection {
        self[.direction].map(SliderDirection.init(rawValue:)) ?? .leadingToTrailing
    }

    package var fades: FadeRecovery { self[.fades].map(FadeRecovery.init(rawValue:)) ?? .finish }

    /// The same without a master.
    package var freed: Definition { Definition(settings.filter { $0.key != .master }) }

    /// The same without an upper thumb.
    package var unpaired: Definition { Definition(settings.filter { !$0.key.isOfPair }) }

    /// Every key that has a value, with the defaults filled in from this definition's `track`.
    package func filledIn(from track: Track) -> [Setting] {
        DefinitionKey.allCases.compactMap { key in
            (key.spec.shown(self, track) ?? self[key]).map { Setting(key, unchecked: $0) }
        }
    }
}
