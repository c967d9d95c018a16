from knaves._solver import Searcher as Searcher
