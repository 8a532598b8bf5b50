"""Cheng and Miyao's attention LSTM. Needs the extra `neural`."""
