"""YAML: ruamel.yaml gives the structure and its positions."""
