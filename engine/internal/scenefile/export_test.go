package scenefile

func (f *Files) InPrefabs() int { return f.inPrefabs }
