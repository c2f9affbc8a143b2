"""The byte relay between an app and its provider. It knows nothing of personas."""
