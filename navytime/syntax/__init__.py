"""Tokens, sentences, tags, dependencies, phrase trees and the lexicon."""
