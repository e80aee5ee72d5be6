//! The verbs that edit a project's YAML.
