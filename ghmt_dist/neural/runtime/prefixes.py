"""Token sequences as a tree, so that the model reads each prefix once."""

from ghmt_dist.neural.runtime.network import Network

_UNREAD = -1


class Prefix:
    __slots__ = ("log10", "longer", "row", "token", "within")

    def __init__(self, token: int, within: int) -> None:
        #: Its last token, and the network's row for the token before that.
        self.token, self.within = token, within
        #: The network's row for its last token, which is read only if the prefix is continued.
        self.row = _UNREAD
        #: The log10 probability of the whole prefix, after the next `Prefixes.compute`.
        self.log10 = 0.0
        self.longer: dict[int, Prefix] = {}


class Prefixes:
    """It uses the network's rows from the first, so only the newest tree may compute."""

    def __init__(self, network: Network) -> None:
        self.root = Prefix(network.start, _UNREAD)
        self._network = network
        self._parents: list[int] = []
        self._unread: list[int] = []
        self._unscored: list[tuple[Prefix, Prefix]] = []

    def extend(self, prefix: Prefix, tokens: list[int]) -> list[Prefix]:
        """The prefix, and the same with each further token."""
        found = [prefix]
        for token in tokens:
            if prefix.row == _UNREAD:
                prefix.row = len(self._parents)
                self._parents.append(prefix.within)
                self._unread.append(prefix.token)
            longer = prefix.longer.get(token)
            if longer is None:
                longer = prefix.longer[token] = Prefix(token, prefix.row)
                self._unscored.append((prefix, longer))
            found.append(prefix := longer)
        return found

    def compute(self) -> None:
        if self._unread:
            self._network.read(self._unread, self._parents)
        if self._unscored:
            rows = [shorter.row for shorter, _ in self._unscored]
            scores = self._network.log10(rows, [longer.token for _, longer in self._unscored])
            for (shorter, longer), score in zip(self._unscored, scores, strict=True):
                longer.log10 = shorter.log10 + score
        self._unread, self._unscored = [], []
