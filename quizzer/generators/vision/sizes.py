"""The givens that describe a convolutional layer."""

from typing import Annotated

from quizzer.generators.kit import Numbers

Side = Annotated[int, Numbers(whole=True, least=1, most=10_000)]
Channels = Annotated[int, Numbers(whole=True, least=1, most=10_000)]
KernelSize = Annotated[int, Numbers(whole=True, least=1, most=100)]
Spacing = Annotated[int, Numbers(whole=True, least=1, most=100)]  # a stride or a dilation
Padding = Annotated[int, Numbers(whole=True, least=0, most=100)]
